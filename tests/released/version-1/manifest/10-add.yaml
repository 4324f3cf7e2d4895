title: { en: Add a member, ja: 会員を追加する }
steps:
  - { action: fill, testid: name, text: Ada }
  - { action: select, testid: plan, option: Yearly }
  - { action: click, testid: save }
  - { action: screenshot, annotate: [{ testid: save }], redact: [{ testid: card }] }

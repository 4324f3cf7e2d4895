title: Find a message
steps:
  - { action: fill, target: { role: textbox, name: Search... }, text: Invoice }
  - action: screenshot
    annotate:
      - { target: { css: a.email-item-link, hasText: Invoice } }

title: Try a narrow screen
steps:
  - { action: click, target: { css: a.email-item-link, hasText: Invoice } }
  - { action: click, target: { role: link, name: 100% } }
  - { action: screenshot }

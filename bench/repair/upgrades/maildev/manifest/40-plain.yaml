title: See the plain text
steps:
  - { action: click, target: { css: a.email-item-link, hasText: Invoice } }
  - { action: click, target: { role: link, name: HTML } }
  - { action: click, target: { role: link, name: Text } }
  - { action: screenshot }

title: Read a message
steps:
  - { action: click, target: { css: a.email-item-link, hasText: Invoice } }
  - { action: expect, target: { text: Hello from billing. } }
  - action: screenshot
    annotate:
      - { target: { role: link, name: Download } }
      - { target: { role: link, name: Relay } }
      - { target: { role: link, name: Delete } }

title: Add a link
steps:
  - { action: click, target: { css: "button.tui-link.tui-toolbar-icons" } }
  - { action: fill, target: { role: textbox, name: URL }, text: https://example.com }
  - { action: fill, target: { role: textbox, name: Link text }, text: Tides }
  - action: screenshot
    annotate:
      - { target: { role: button, name: OK } }
      - { target: { role: button, name: Cancel } }
  - { action: click, target: { role: button, name: OK } }

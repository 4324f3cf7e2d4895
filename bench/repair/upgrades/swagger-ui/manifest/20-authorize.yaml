title: Enter your key
steps:
  - { action: click, target: { role: button, name: Authorize } }
  - { action: fill, target: { role: textbox, name: Value }, text: harbour }
  - action: screenshot
    annotate:
      - { target: { role: textbox, name: Value } }
      - { target: { css: "button.close-modal" } }
  - { action: click, target: { css: "button.close-modal" } }

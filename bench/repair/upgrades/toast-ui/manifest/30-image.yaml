title: Add a picture
steps:
  - { action: click, target: { css: "button.tui-image.tui-toolbar-icons" } }
  - { action: click, target: { role: button, name: URL } }
  - { action: fill, target: { role: textbox, name: Description }, text: The harbour }
  - action: screenshot
    annotate:
      - { target: { role: button, name: OK } }
  - { action: click, target: { role: button, name: Cancel } }

title: Make a folder
steps:
  - { action: click, target: { role: button, name: F7 } }
  - { action: fill, target: { role: textbox, name: New directory }, text: logs }
  - action: screenshot
    annotate:
      - { target: { role: button, name: OK } }
  - { action: click, target: { role: button, name: Cancel } }

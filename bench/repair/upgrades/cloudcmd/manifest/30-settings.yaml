title: Open the settings
steps:
  - { action: click, target: { role: button, name: F10 } }
  - action: screenshot
    annotate:
      - { target: { role: checkbox, name: Vim } }
      - { target: { role: combobox, name: Editor } }
      - { target: { role: checkbox, name: Zip } }
  - { action: click, target: { role: link, name: Close } }

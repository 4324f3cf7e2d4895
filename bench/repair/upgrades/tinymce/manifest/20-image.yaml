title: Add a picture
steps:
  - { action: click, target: { role: menuitem, name: Insert } }
  - { action: click, target: { role: menuitem, name: Image } }
  - action: screenshot
    annotate:
      - { target: { role: textbox, name: Source } }
      - { target: { role: textbox, name: Image description } }
      - { target: { role: textbox, name: Width } }
  - { action: click, target: { role: button, name: Cancel } }

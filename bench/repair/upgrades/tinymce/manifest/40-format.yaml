title: Format text
steps:
  - action: screenshot
    annotate:
      - { target: { role: button, name: Bold } }
      - { target: { role: button, name: Align center } }
      - { target: { role: button, name: Bullet list } }
      - { target: { role: button, name: Insert/edit image } }
  - { action: click, target: { role: menuitem, name: Format } }
  - action: screenshot
    annotate:
      - { target: { role: menuitem, name: Underline Ctrl+U } }
      - { target: { role: menuitem, name: Clear formatting } }

title: Remove a field
steps:
  - {
      action: click,
      target:
        {
          role: button,
          name: "Click to open the actions menu (Ctrl+M)",
          within: { role: row, hasText: port },
        },
    }
  - action: screenshot
    annotate:
      - { target: { role: button, name: Type } }
      - { target: { role: button, name: Duplicate } }
  - { action: click, target: { role: button, name: Remove } }
  - { action: click, target: { role: button, name: Undo last action (Ctrl+Z) } }
  - { action: expect, target: { text: "8080" } }

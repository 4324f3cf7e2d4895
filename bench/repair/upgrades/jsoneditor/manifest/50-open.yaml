title: Open a list
steps:
  - { action: click, target: { css: "button.jsoneditor-collapsed", within: { role: row, hasText: zones } } }
  - { action: expect, target: { text: Gate } }
  - action: screenshot
    annotate:
      - {
          target:
            {
              role: button,
              name: Drag to move this field (Alt+Shift+Arrows),
              within: { role: row, hasText: site },
            },
        }

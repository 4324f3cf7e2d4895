title: Rename a node
role: admin
steps:
  - { action: dblclick, target: { css: "#warning" } }
  - { action: fill, target: { role: textbox, name: Name }, text: Open vents }
  - action: screenshot
    annotate:
      - { target: { css: "#red-ui-tab-editor-tab-appearance-link-button" } }
      - { target: { role: checkbox, name: system console } }
  - { action: click, target: { role: button, name: Done } }
  - { action: expect, target: { text: Open vents, within: { css: "#warning" } } }

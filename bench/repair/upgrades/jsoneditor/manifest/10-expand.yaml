title: See every field
steps:
  - { action: click, target: { role: button, name: Expand all fields } }
  - { action: expect, target: { text: Platform } }
  - action: screenshot
    annotate:
      - { target: { role: button, name: Collapse all fields } }

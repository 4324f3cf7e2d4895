title: Edit as text
steps:
  - { action: click, target: { role: button, name: Tree ▾ } }
  - { action: click, target: { role: button, name: Text } }
  - action: screenshot
    annotate:
      - { target: { css: textarea } }

title: Find a node
role: admin
steps:
  - { action: click, target: { css: "#palette-collapse-all" } }
  - { action: click, target: { css: "#palette-expand-all" } }
  - action: screenshot
    annotate:
      - { target: { css: "#palette_node_inject" } }
      - { target: { css: "#palette-header-input" } }

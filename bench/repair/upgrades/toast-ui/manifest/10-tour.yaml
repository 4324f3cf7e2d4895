title: Look around
steps:
  - action: screenshot
    annotate:
      - { target: { css: "button.tui-bold.tui-toolbar-icons" } }
      - { target: { css: "button.tui-ul.tui-toolbar-icons" } }
      - { target: { css: "button.tui-table.tui-toolbar-icons" } }
      - { target: { css: "button.tui-codeblock.tui-toolbar-icons" } }
      - { target: { role: button, name: Preview } }

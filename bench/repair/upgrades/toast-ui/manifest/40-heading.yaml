title: Make a heading
steps:
  - { action: click, target: { css: "button.tui-heading.tui-toolbar-icons" } }
  - { action: click, target: { role: listitem, name: Heading 2 } }
  - { action: click, target: { role: button, name: Preview } }
  - action: screenshot
    annotate:
      - { target: { role: button, name: Write } }

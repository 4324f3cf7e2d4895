title: Make a heading
steps:
  - { action: click, target: { role: button, name: Insert format block } }
  - { action: click, target: { role: button, name: Heading 2 } }
  - action: screenshot

title: Edit the source
steps:
  - { action: click, target: { role: button, name: Source code } }
  - { action: screenshot }
  - { action: click, target: { role: button, name: Ok } }

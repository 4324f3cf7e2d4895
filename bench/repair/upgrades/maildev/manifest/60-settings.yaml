title: Change the settings
steps:
  - { action: click, target: { role: link, name: Additional configuration } }
  - { action: screenshot }

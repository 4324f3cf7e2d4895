title: Find an earlier query
steps:
  - { action: click, target: { role: button, name: Execute Query } }
  - { action: click, target: { role: button, name: History } }
  - action: screenshot
    annotate:
      - { target: { role: button, name: "{ boats { name length } }" } }
  - { action: click, target: { role: button, name: Close History } }

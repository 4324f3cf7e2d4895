title: Read the schema
steps:
  - { action: click, target: { role: button, name: Docs } }
  - { action: click, target: { role: link, name: Query } }
  - action: screenshot
    annotate:
      - { target: { role: link, name: Boat } }
  - { action: click, target: { role: button, name: Close Documentation Explorer } }

title: Look around
steps:
  - action: screenshot
    annotate:
      - { target: { role: button, name: Bold } }
      - { target: { role: button, name: Strike through } }
      - { target: { role: button, name: Insert Unordered List } }
      - { target: { role: button, name: Insert table } }
      - { target: { role: button, name: Open editor in fullsize } }

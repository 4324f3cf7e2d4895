title: Look around
steps:
  - action: screenshot
    annotate:
      - { target: { role: link, name: refresh } }
      - { target: { role: button, name: F2 } }
      - { target: { role: button, name: F3 } }
      - { target: { role: button, name: F8 } }

title: Look around
steps:
  - action: screenshot
    annotate:
      - { target: { role: button, name: Explore } }
      - { target: { role: combobox, name: Schemes } }
      - { target: { role: button, name: Authorize } }
      - { target: { role: link, name: boats } }

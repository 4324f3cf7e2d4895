title: Look around
steps:
  - action: screenshot
    annotate:
      - { target: { role: button, name: Execute Query } }
      - { target: { role: button, name: Prettify } }
      - { target: { role: button, name: Merge } }
      - { target: { role: button, name: Copy } }

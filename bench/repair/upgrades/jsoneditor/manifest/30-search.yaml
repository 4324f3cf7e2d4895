title: Search
steps:
  - { action: fill, target: { css: input }, text: Dock }
  - action: screenshot
    annotate:
      - { target: { role: button, name: Next result (Enter) } }
      - { target: { role: button, name: Previous result (Shift+Enter) } }

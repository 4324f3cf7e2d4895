title: Look around
steps:
  - action: screenshot
    annotate:
      - { target: { role: link, name: Refresh emails } }
      - { target: { role: link, name: Mark all emails as read } }
      - { target: { role: link, name: Delete all emails } }
      - { target: { role: link, name: Toggle between light and dark theme } }

title: Open a folder
steps:
  - { action: click, target: { role: link, name: charts } }
  - action: screenshot
    annotate:
      - { target: { role: link, name: refresh } }

title: Read a model
steps:
  - { action: click, target: { text: "GET /boats.json List boats" } }
  - { action: click, target: { role: listitem, name: Model } }
  - action: screenshot
    annotate:
      - { target: { role: listitem, name: Example Value } }
      - { target: { role: combobox, name: Response content type } }

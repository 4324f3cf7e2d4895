title: Run a query
steps:
  - { action: click, target: { role: button, name: Prettify } }
  - { action: click, target: { role: button, name: Execute Query } }
  - { action: expect, target: { role: region, name: Result Window }, text: Petrel }
  - action: screenshot

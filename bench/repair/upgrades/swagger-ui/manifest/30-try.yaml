title: Try a request
steps:
  - { action: click, target: { text: "GET /boats.json List boats" } }
  - { action: click, target: { role: button, name: Try it out } }
  - { action: fill, target: { role: textbox, name: Description }, text: Ada }
  - { action: click, target: { role: button, name: Execute } }
  - { action: expect, target: { role: button, name: Clear } }
  - action: screenshot
    annotate:
      - { target: { role: button, name: Execute } }
      - { target: { role: button, name: Clear } }

title: Add a picture
steps:
  - { action: click, target: { role: button, name: Insert Image } }
  - { action: fill, target: { role: textbox, name: Alternative text }, text: The harbour }
  - action: screenshot
    annotate:
      - { target: { placeholder: "http://" } }
      - { target: { role: button, name: Insert } }

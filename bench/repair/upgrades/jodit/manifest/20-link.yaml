title: Add a link
steps:
  - { action: click, target: { role: button, name: Insert link } }
  - { action: fill, target: { placeholder: "http://" }, text: https://example.com }
  - { action: fill, target: { role: textbox, name: Text }, text: Tides }
  - { action: check, target: { role: checkbox, name: Open in new tab } }
  - action: screenshot
    annotate:
      - { target: { role: button, name: Insert } }
  - { action: click, target: { role: button, name: Insert } }

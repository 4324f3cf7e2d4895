title: Add a link
steps:
  - { action: click, target: { role: button, name: Insert/edit link } }
  - { action: fill, target: { role: textbox, name: Url }, text: "https://example.test/" }
  - { action: fill, target: { role: textbox, name: Text to display }, text: Timetable }
  - { action: click, target: { role: button, name: Ok } }
  - { action: expect, target: { role: link, name: Timetable } }

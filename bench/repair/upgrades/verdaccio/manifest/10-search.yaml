title: Find a package
steps:
  - { action: fill, target: { role: textbox, name: Search Packages }, text: lighthouse }
  - action: screenshot

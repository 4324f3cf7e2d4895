# yaml-language-server: $schema=../../../manifest/schema.json
title: Add a tax rate
section: Settings
intro: A rate applies to one tax category in one zone.
role: admin
steps:
  - action: click
    target: { role: button, name: Expand entries, within: { css: div.section-header, hasText: Settings } }
  - { action: click, target: { role: link, name: Tax rates } }
  - { action: click, target: { role: link, name: Create new tax rate } }
  - { action: fill, target: { role: textbox, name: Name }, text: Tea in Europe }
  - { action: fill, target: { role: spinbutton, name: Rate }, text: "7" }
  - { action: select, target: { role: combobox, name: Tax category }, option: Reduced Tax }
  - { action: select, target: { role: combobox, name: Zone }, option: Europe }
  - action: screenshot
    annotate:
      - { target: { role: spinbutton, name: Rate } }
      - { target: { role: combobox, name: Zone } }
      - { target: { role: switch, name: Enabled } }
  - { action: click, target: { role: button, name: Create } }
  - { action: expect, target: { role: heading, name: Tea in Europe } }
outcome: The rate is in the list of tax rates.

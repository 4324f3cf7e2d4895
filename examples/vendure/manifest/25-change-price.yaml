# yaml-language-server: $schema=../../../manifest/schema.json
title: Change a price
section: Catalog
intro: Prices and stock belong to a product's variants.
role: admin
start: catalog/products
steps:
  - { action: click, target: { role: link, name: Product variants } }
  - { action: click, target: { role: link, name: Glass mug } }
  - { action: select, target: { role: combobox, name: Tax category }, option: Reduced Tax }
  - { action: fill, target: { role: spinbutton, name: Price }, text: "9.50" }
  - { action: uncheck, target: { role: switch, name: Use global value } }
  - { action: fill, target: { role: spinbutton, name: Out-of-stock threshold }, text: "5" }
  - action: screenshot
    annotate:
      - { target: { role: spinbutton, name: Price } }
      - { target: { role: spinbutton, name: Out-of-stock threshold } }
  - { action: click, target: { role: button, name: Update } }
  - { action: expect, target: { css: vdr-notification }, text: Updated }
outcome: New orders use the new price.

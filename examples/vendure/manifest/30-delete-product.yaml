# yaml-language-server: $schema=../../../manifest/schema.json
title: Delete a product
section: Catalog
intro: Orders that hold the product keep it.
role: admin
start: catalog/products
steps:
  - { action: check, target: { role: checkbox, within: { role: row, hasText: Sencha } } }
  - { action: click, target: { role: button, name: With 1 selected } }
  - { action: click, target: { role: button, name: Delete } }
  - { action: screenshot, clip: { target: { role: dialog } } }
  - { action: click, target: { role: button, name: Delete } }
  - { action: waitFor, target: { role: link, name: Sencha }, state: hidden }
outcome: The product is gone from the list.

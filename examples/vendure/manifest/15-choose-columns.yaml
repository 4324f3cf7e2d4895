# yaml-language-server: $schema=../../../manifest/schema.json
title: Choose and sort columns
section: Basics
intro: Every list lets you choose its columns and its order.
role: admin
start: catalog/products
writes: none
steps:
  - { action: click, target: { role: button, name: Select table columns } }
  - { action: check, target: { role: checkbox, name: ID } }
  - { action: uncheck, target: { role: checkbox, name: Slug } }
  - action: screenshot
    annotate:
      - { target: { role: button, name: Select table columns } }
      - { target: { role: button, name: Reset columns } }
  - { action: press, key: Escape }
  - { action: click, target: { css: button, within: { role: columnheader, name: Name } } }
  - { action: expect, target: { role: columnheader, name: ID } }
outcome: The list shows each product's ID, and is sorted by name.

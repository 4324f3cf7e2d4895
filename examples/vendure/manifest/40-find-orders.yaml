# yaml-language-server: $schema=../../../manifest/schema.json
title: Find orders
section: Sales
intro: Filter the list by an order's details.
role: admin
writes: none
steps:
  - { action: click, target: { role: link, name: Orders } }
  - { action: click, target: { role: button, name: Search and filter this list } }
  - { action: fill, target: { role: textbox, name: Search by name / code / transaction ID }, text: Shopper }
  - action: screenshot
    annotate:
      - { target: { role: textbox, name: Search by name / code / transaction ID } }
      - { target: { role: button, name: Add filter } }
  - { action: click, target: { role: link, name: A1002 } }
  - { action: expect, target: { role: heading, name: A1002 } }
outcome: The order opens.

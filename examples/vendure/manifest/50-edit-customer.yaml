# yaml-language-server: $schema=../../../manifest/schema.json
title: Update a customer
section: Customers
intro: Correct a customer's details, and add the customer to a group.
role: admin
steps:
  - { action: click, target: { role: link, name: Customers } }
  - { action: click, target: { role: link, name: Sample Buyer } }
  - action: click
    target: { role: button, name: Edit field, within: { css: div.form-group, hasText: Phone number } }
  - { action: fill, target: { role: textbox, name: Phone number }, text: 555-0142 }
  - action: screenshot
    annotate:
      - { target: { role: textbox, name: Phone number } }
      - { target: { role: button, name: Update } }
  - { action: click, target: { role: button, name: Update } }
  - { action: click, target: { role: button, name: Add customer to group } }
  - { action: select, target: { role: combobox, name: Add customer to group }, option: Wholesale }
  - { action: screenshot, clip: { target: { role: dialog, name: Add customer to group } } }
  - { action: click, target: { role: button, name: Add customer to 1 group } }
  - { action: expect, target: { css: vdr-chip, hasText: Wholesale } }
outcome: The customer's page lists the group.

# yaml-language-server: $schema=../../../manifest/schema.json
title: Add an administrator
section: Settings
intro: A role decides what an administrator can see and change.
role: admin
start: settings/administrators
steps:
  - { action: click, target: { role: link, name: Create new administrator } }
  - { action: fill, target: { role: textbox, name: Email address or identifier }, text: packing@example.com }
  - { action: fill, target: { role: textbox, name: First name }, text: Packing }
  - { action: fill, target: { role: textbox, name: Last name }, text: Desk }
  - { action: fill, target: { role: textbox, name: Password }, text: harbour-light-7 }
  - { action: select, target: { role: combobox, name: Roles }, option: Packer }
  - action: screenshot
    annotate:
      - { target: { role: combobox, name: Roles } }
      - { target: { role: button, name: Create } }
  - { action: click, target: { role: button, name: Create } }
  - { action: expect, target: { role: heading, name: Packing Desk } }
outcome: The new administrator can [log in](chapter:log-in).

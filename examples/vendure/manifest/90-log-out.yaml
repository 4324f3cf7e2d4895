# yaml-language-server: $schema=../../../manifest/schema.json
title: Log out
section: Settings
intro: Log out before you leave a shared computer.
role: admin
steps:
  - { action: click, target: { role: button, name: Super Admin } }
  - { action: screenshot, annotate: [{ target: { role: button, name: Log out } }] }
  - { action: click, target: { role: button, name: Log out } }
  - { action: expect, target: { role: button, name: Log in } }
outcome: The login page opens.

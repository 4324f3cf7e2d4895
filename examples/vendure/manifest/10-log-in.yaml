# yaml-language-server: $schema=../../../manifest/schema.json
title: Log in
section: Basics
intro: You need an administrator's account.
steps:
  - action: screenshot
    annotate:
      - { target: { role: textbox, name: Username } }
      - { target: { role: textbox, name: Password } }
  - { action: use, flow: log-in }
  - { action: expect, target: { role: button, name: Super Admin } }
outcome: The dashboard opens.

# yaml-language-server: $schema=../../../manifest/schema.json
title: Fulfill an order
section: Sales
intro: Record that a paid order is packed.
role: admin
start: orders
steps:
  - { action: click, target: { role: link, name: A1001 } }
  - { action: click, target: { role: button, name: Fulfill order } }
  - { action: fill, target: { role: spinbutton, name: Fulfill }, text: "2" }
  - { action: fill, target: { role: textbox, name: Method }, text: Post }
  - { action: fill, target: { role: textbox, name: Tracking code }, text: PX-2041 }
  - action: screenshot
    clip: { target: { role: dialog } }
    annotate:
      - { target: { role: spinbutton, name: Fulfill } }
      - { target: { role: textbox, name: Tracking code } }
  - { action: click, target: { role: button, name: Create fulfillment } }
  - { action: fill, target: { role: textbox, name: Order history }, text: Packed in two boxes. }
  - { action: uncheck, target: { role: checkbox, name: Note is private } }
  - { action: click, target: { role: button, name: Add note } }
  - { action: expect, target: { css: vdr-order-history }, text: Packed in two boxes. }
outcome: The order lists the fulfillment, and its history shows your note.

# yaml-language-server: $schema=../../../manifest/schema.json
title: Create a coupon
section: Customers
intro: A promotion with a coupon code applies to the orders that use the code.
role: admin
steps:
  - { action: click, target: { role: link, name: Promotions } }
  - { action: click, target: { role: link, name: Create new promotion } }
  - { action: fill, target: { role: textbox, name: Name }, text: Winter shipping }
  - action: click
    target: { css: button.calendar-button, within: { css: div.form-group, hasText: Ends at } }
  - { action: screenshot }
  - { action: click, target: { text: "24" } }
  - { action: press, key: Escape }
  - { action: fill, target: { role: textbox, name: Coupon code }, text: WINTER }
  - { action: fill, target: { role: spinbutton, name: Per-customer limit }, text: "1" }
  - { action: click, target: { role: button, name: Add action } }
  - { action: click, target: { role: button, name: Free shipping } }
  - { action: click, target: { role: button, name: Create } }
  - { action: expect, target: { role: heading, name: Winter shipping } }
outcome: Each customer can use the code once.

# yaml-language-server: $schema=../../../manifest/schema.json
title: Add a product
section: Catalog
intro: A product needs a name, a stock code and a price.
role: admin
steps:
  - { action: click, target: { role: link, name: Products } }
  - { action: click, target: { role: link, name: New product } }
  - { action: fill, target: { role: textbox, name: Product name }, text: Jasmine pearls }
  - { action: fill, target: { role: textbox, name: Description }, text: Green tea scented with jasmine. }
  - { action: uncheck, target: { role: switch, name: Visibility } }
  - action: screenshot
    annotate:
      - { target: { role: textbox, name: Product name } }
      - { target: { role: textbox, name: Description } }
      - { target: { role: switch, name: Visibility }, legend: Whether customers see the product }
  - { action: fill, target: { role: textbox, name: SKU }, text: TEA-104 }
  - { action: fill, target: { role: spinbutton, name: Price }, text: "14.50" }
  - { action: fill, target: { role: spinbutton, name: Stock }, text: "25" }
  - { action: click, target: { role: button, name: Create } }
  - { action: expect, target: { role: heading, name: Jasmine pearls } }
outcome: The product is in the catalog, and hidden from customers.

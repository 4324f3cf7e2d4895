title: Replace a word
steps:
  - { action: click, target: { role: menuitem, name: Edit } }
  - { action: click, target: { role: menuitem, name: Find and replace Ctrl+F } }
  - { action: fill, target: { role: textbox, name: Find }, text: nine }
  - { action: fill, target: { role: textbox, name: Replace with }, text: ten }
  - { action: click, target: { role: button, name: Find } }
  - { action: click, target: { role: button, name: Replace all } }
  - { action: click, target: { css: "button.mce-close" } }
  - { action: expect, target: { css: "#tinymce" }, text: opens at ten }

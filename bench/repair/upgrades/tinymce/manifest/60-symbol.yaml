title: Insert a symbol
steps:
  - { action: click, target: { role: menuitem, name: Insert } }
  - action: screenshot
    annotate:
      - { target: { role: menuitem, name: Link Ctrl+K } }
      - { target: { role: menuitem, name: Anchor } }
  - { action: click, target: { role: menuitem, name: Special character } }
  - { action: screenshot }

title: Search the flows
role: admin
steps:
  - { action: click, target: { css: "#btn-sidemenu" } }
  - { action: click, target: { role: link, name: Search flows } }
  - { action: screenshot }

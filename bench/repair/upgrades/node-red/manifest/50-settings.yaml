title: Change the settings
role: admin
steps:
  - { action: click, target: { css: "#btn-sidemenu" } }
  - action: screenshot
    annotate:
      - { target: { role: link, name: Import } }
      - { target: { role: link, name: Configuration nodes } }
  - { action: click, target: { role: link, name: Settings } }
  - { action: screenshot }
  - { action: click, target: { role: button, name: Close } }

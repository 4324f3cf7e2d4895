title: Look around
role: admin
steps:
  - action: screenshot
    annotate:
      - { target: { role: link, name: Deploy } }
      - { target: { css: "#btn-deploy-options" } }
      - { target: { css: "#btn-usermenu" } }
      - { target: { css: "#btn-sidemenu" } }
      - { target: { role: textbox, name: filter nodes } }
      - { target: { css: "#btn-zoom-in" } }

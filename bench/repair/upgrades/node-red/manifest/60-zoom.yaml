title: Zoom
role: admin
steps:
  - { action: click, target: { css: "#btn-zoom-out" } }
  - { action: click, target: { css: "#btn-zoom-zero" } }
  - { action: click, target: { css: "#btn-navigate" } }
  - { action: screenshot }

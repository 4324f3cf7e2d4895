title: Try a flow
role: admin
steps:
  - { action: click, target: { css: "#red-ui-tab-debug-link-button" } }
  - { action: click, target: { css: rect.node_button_button, within: { css: "#reading" } } }
  - { action: expect, target: { css: .debug-message }, text: "31" }

# For each upgrade, the targets that it broke, and the targets that name the same element in the new version.
# A target without `right` has no such element at its step. The answers are model-labelled.
tinymce:
  from: 4.9.11
  to: 7.9.3
  broken:
    - { chapter: link, target: { role: textbox, name: Url }, right: [{ role: combobox, name: URL }] }
    - { chapter: link, target: { role: button, name: Ok }, right: [{ role: button, name: Save }] }
    - { chapter: image, target: { role: textbox, name: Source }, right: [{ role: combobox, name: Source }] }
    - chapter: image
      target: { role: textbox, name: Image description }
      right: [{ role: textbox, name: Alternative description }]
    - chapter: replace
      target: { role: menuitem, name: Find and replace Ctrl+F }
      right: [{ role: menuitem, name: Find and replace... Ctrl+F }]
    - { chapter: replace, target: { css: button.mce-close }, right: [{ role: button, name: Close }] }
    - { chapter: source, target: { role: button, name: Ok }, right: [{ role: button, name: Save }] }
    - {
        chapter: symbol,
        target: { role: menuitem, name: Link Ctrl+K },
        right: [{ role: menuitem, name: Link... Ctrl+K }],
      }
verdaccio:
  from: 5.0.4
  to: 6.8.0
  broken:
    - chapter: search
      target: { role: textbox, name: Search Packages }
      right: [{ role: combobox, name: Search Packages }]
    - { chapter: install, target: { testid: fab }, right: [{ testid: download-tarball-btn }] }
    - {
        chapter: sign-in,
        target: { testid: header--menu-accountcircle },
        right: [{ testid: logInDialogIcon }],
      }
    # The button of the step before it still works, and now opens another dialog.
    - { chapter: registry, target: { testid: yarn-tab } }
node-red:
  from: 0.20.8
  to: 4.1.18
  broken:
    - chapter: tour
      target: { css: "#btn-deploy-options" }
      right: [{ css: "#red-ui-header-button-deploy-options" }]
    - chapter: tour
      target: { css: "#btn-usermenu" }
      right: [{ css: "#red-ui-header-button-user" }]
    - chapter: tour
      target: { css: "#btn-sidemenu" }
      right: [{ css: "#red-ui-header-button-sidemenu" }]
    - chapter: tour
      target: { css: "#btn-zoom-in" }
      right: [{ css: "#red-ui-view-zoom-in" }]
    - chapter: palette
      target: { css: "#palette-collapse-all" }
      right: [{ css: button.red-ui-footer-button, within: { css: "#red-ui-palette" }, nth: 1 }]
    - chapter: palette
      target: { css: "#palette-expand-all" }
      right: [{ css: button.red-ui-footer-button, within: { css: "#red-ui-palette" }, nth: 2 }]
    - chapter: palette
      target: { css: "#palette_node_inject" }
      right: [{ css: div.red-ui-palette-node.ui-draggable, hasText: inject }]
    - { chapter: palette, target: { css: "#palette-header-input" } }
    - chapter: try
      target: { css: rect.node_button_button, within: { css: "#reading" } }
      right: [{ css: rect.red-ui-flow-node-button-button, within: { css: "#reading" } }]
    - { chapter: try, target: { css: .debug-message }, right: [{ css: div.red-ui-debug-msg }] }
    - chapter: search
      target: { css: "#btn-sidemenu" }
      right: [{ css: "#red-ui-header-button-sidemenu" }]
    - chapter: settings
      target: { css: "#btn-sidemenu" }
      right: [{ css: "#red-ui-header-button-sidemenu" }]
    - chapter: zoom
      target: { css: "#btn-zoom-out" }
      right: [{ css: "#red-ui-view-zoom-out" }]
    - chapter: zoom
      target: { css: "#btn-zoom-zero" }
      right: [{ css: "#red-ui-view-zoom-zero" }]
    - chapter: zoom
      target: { css: "#btn-navigate" }
      right: [{ css: "#red-ui-view-navigate" }]
jsoneditor:
  from: 5.5.11
  to: 10.4.3
  broken: []
maildev:
  from: 1.1.1
  to: 3.0.0
  broken:
    - chapter: tour
      target: { role: link, name: Refresh emails }
      right: [{ testid: refresh-button }, { role: button, name: Refresh emails }]
    - chapter: tour
      target: { role: link, name: Mark all emails as read }
      right: [{ testid: mark-all-read-button }, { role: button, name: Mark all as read }]
    - chapter: tour
      target: { role: link, name: Delete all emails }
      right: [{ testid: delete-all-button }, { role: button, name: Confirm }]
    - chapter: tour
      target: { role: link, name: Toggle between light and dark theme }
      right: [{ testid: theme-toggle }, { role: button, name: Switch to dark mode }]
    - chapter: search
      target: { role: textbox, name: Search... }
      right: [{ testid: search-input }, { role: textbox, name: Search emails... }]
    - chapter: search
      target: { css: a.email-item-link, hasText: Invoice }
      right: [{ testid: email-list-item, hasText: Invoice }]
    - chapter: read
      target: { css: a.email-item-link, hasText: Invoice }
      right: [{ testid: email-list-item, hasText: Invoice }]
    - chapter: plain
      target: { css: a.email-item-link, hasText: Invoice }
      right: [{ testid: email-list-item, hasText: Invoice }]
    - chapter: width
      target: { css: a.email-item-link, hasText: Invoice }
      right: [{ testid: email-list-item, hasText: Invoice }]
    - chapter: read
      target: { role: link, name: Download }
      right: [{ testid: download-email-button }, { role: button, name: Download email }]
    - chapter: read
      target: { role: link, name: Relay }
    - chapter: read
      target: { role: link, name: Delete }
      right: [{ testid: delete-email-button }, { role: button, name: Delete email }]
    - chapter: plain
      target: { role: link, name: HTML }
      right: [{ role: button, name: HTML }]
    - chapter: plain
      target: { role: link, name: Text }
      right: [{ role: button, name: Plain Text }]
    - chapter: width
      target: { role: link, name: 100% }
      right: [{ role: button, name: 100% }]
    - chapter: settings
      target: { role: link, name: Additional configuration }
      right: [{ testid: settings-button }, { role: button, name: Settings }]
swagger-ui:
  from: 3.0.21
  to: 5.36.0
  broken:
    - { chapter: model, target: { role: listitem, name: Model }, right: [{ role: tab, name: Model }] }
    - chapter: model
      target: { role: listitem, name: Example Value }
      right: [{ role: tab, name: Example Value }]
    - chapter: fold
      target: { role: button, name: Expand operation, within: { role: heading, name: boats } }
      right: [{ role: button, name: Collapse operation, within: { role: heading, name: boats } }]
toast-ui:
  from: 2.5.4
  to: 3.2.2
  broken:
    - chapter: tour
      target: { css: button.tui-bold.tui-toolbar-icons }
      right: [{ role: button, name: Bold }]
    - chapter: tour
      target: { css: button.tui-ul.tui-toolbar-icons }
      right: [{ role: button, name: Unordered list }]
    - chapter: tour
      target: { css: button.tui-table.tui-toolbar-icons }
      right: [{ role: button, name: Insert table }]
    - chapter: tour
      target: { css: button.tui-codeblock.tui-toolbar-icons }
      right: [{ role: button, name: Insert codeBlock }]
    - { chapter: tour, target: { role: button, name: Preview }, right: [{ text: Preview }] }
    - chapter: link
      target: { css: button.tui-link.tui-toolbar-icons }
      right: [{ role: button, name: Insert link }]
    - chapter: image
      target: { css: button.tui-image.tui-toolbar-icons }
      right: [{ role: button, name: Insert image }]
    - { chapter: image, target: { role: button, name: URL }, right: [{ text: URL }] }
    - chapter: heading
      target: { css: button.tui-heading.tui-toolbar-icons }
      right: [{ role: button, name: Headings }]
    - { chapter: heading, target: { role: button, name: Preview }, right: [{ text: Preview }] }
    - { chapter: heading, target: { role: button, name: Write }, right: [{ text: Write }] }
    - { chapter: mode, target: { role: button, name: WYSIWYG }, right: [{ text: WYSIWYG }] }
    - { chapter: mode, target: { role: button, name: Markdown }, right: [{ text: Markdown }] }
graphiql:
  from: 1.4.8
  to: 3.9.0
  broken:
    - chapter: tour
      target: { role: button, name: Execute Query }
      right: [{ role: button, name: Execute query (Ctrl-Enter) }]
    - chapter: tour
      target: { role: button, name: Prettify }
      right: [{ role: button, name: Prettify query (Shift-Ctrl-P) }]
    - chapter: tour
      target: { role: button, name: Merge }
      right: [{ role: button, name: Merge fragments into query (Shift-Ctrl-M) }]
    - chapter: tour
      target: { role: button, name: Copy }
      right: [{ role: button, name: Copy query (Shift-Ctrl-C) }]
    - chapter: run
      target: { role: button, name: Prettify }
      right: [{ role: button, name: Prettify query (Shift-Ctrl-P) }]
    - chapter: run
      target: { role: button, name: Execute Query }
      right: [{ role: button, name: Execute query (Ctrl-Enter) }]
    - chapter: docs
      target: { role: button, name: Docs }
      right: [{ role: button, name: Show Documentation Explorer }]
    - chapter: docs
      target: { role: button, name: Close Documentation Explorer }
      right: [{ role: button, name: Hide Documentation Explorer }]
    - chapter: history
      target: { role: button, name: Execute Query }
      right: [{ role: button, name: Execute query (Ctrl-Enter) }]
    - chapter: history
      target: { role: button, name: History }
      right: [{ role: button, name: Show History }]
    - chapter: history
      target: { role: button, name: Close History }
      right: [{ role: button, name: Hide History }]
    - chapter: variables
      target: { text: Query Variables }
      right: [{ role: button, name: Variables }, { text: Variables }]
    - chapter: variables
      target: { text: Request Headers }
      right: [{ role: button, name: Headers }, { text: Headers }]
jodit:
  from: 3.2.65
  to: 4.18.7
  broken:
    - chapter: tour
      target: { role: button, name: Insert Unordered List }
      right: [{ css: ".jodit-toolbar-button_ul > button" }]
    - chapter: tour
      target: { role: button, name: Open editor in fullsize }
      right: [{ role: button, name: Open in fullsize }]
    - chapter: image
      target: { placeholder: "http://" }
      right: [{ role: textbox, name: URL }, { placeholder: "https://" }]
    - chapter: block
      target: { role: button, name: Insert format block }
      right: [{ css: ".jodit-toolbar-button_paragraph > button" }]
    - chapter: video
      target: { role: link, name: Code }
      right: [{ role: tab, name: Code }]
    - chapter: video
      target: { role: link, name: Link }
      right: [{ role: tab, name: Link }]
cloudcmd:
  from: 9.6.0
  to: 18.8.11
  broken:
    - chapter: settings
      target: { role: link, name: Close }
      right: [{ css: div.modal-close }]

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
    - {
        chapter: symbol,
        target: { role: menuitem, name: Anchor },
        right: [{ role: menuitem, name: Anchor... }],
      }
    - chapter: symbol
      target: { role: menuitem, name: Special character }
      right: [{ role: menuitem, name: Special character... }]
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
jsoneditor:
  from: 5.5.11
  to: 10.4.3
  broken: []
maildev:
  from: 1.1.1
  to: 2.2.1
  broken: []

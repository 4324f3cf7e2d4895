# yaml-language-server: $schema=../../../manifest/schema.json
title: Sign in
intro: Private packages are listed only after you sign in.
writes: [{ request: POST /-/verdaccio/sec/login, count: 1 }]
steps:
  - { action: click, testid: header--button-login }
  - action: screenshot
    name: sign-in-dialog
    caption: The sign-in form
    clip: { target: { role: dialog } }
    annotate:
      - { target: { role: textbox, name: Username } }
      - { testid: password }
  - { action: use, flow: enter-password }
  - { action: expect, testid: logInDialogIcon }
outcome: You are signed in, and can [open private packages](chapter:private-package).

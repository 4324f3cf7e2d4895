title: Sign in
steps:
  - { action: click, testid: header--button-login }
  - { action: fill, target: { role: textbox, name: Username }, text: developer }
  - { action: fill, target: { role: textbox, name: Password }, text: lighthouse-42 }
  - { action: click, testid: login-dialog-form-login-button }
  - { action: click, testid: header--menu-accountcircle }
  - action: screenshot
    annotate:
      - { target: { role: menuitem, name: Logout } }

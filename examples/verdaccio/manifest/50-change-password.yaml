# yaml-language-server: $schema=../../../manifest/schema.json
title: Change your password
intro: The same password signs you in here and on the command line.
role: developer
writes: [{ request: PUT /-/verdaccio/sec/reset_password, count: 1 }]
steps:
  - { action: goto, url: /-/web/change-password }
  - action: note
    text: This version of Verdaccio has no English words for this form, so it shows the keys of its labels.
  - action: fill
    target: { role: textbox, name: security.changePassword.username }
    text: developer
  - action: fill
    target: { role: textbox, name: security.changePassword.oldPassword }
    text: lighthouse-42
  - action: fill
    target: { role: textbox, name: security.changePassword.newPassword }
    text: harbour-light-77
  - action: fill
    target: { role: textbox, name: security.changePassword.confirmPassword }
    text: harbour-light-77
  - action: screenshot
    name: change-password-form
    caption: The form, filled in
  - action: click
    target: { role: button, name: security.changePassword.submit }
  - { action: expect, url: /-/web/success }
outcome: Use the new password the next time that you sign in.

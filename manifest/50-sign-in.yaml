# yaml-language-server: $schema=schema.json
title: { en: Sign in as an administrator, zh-Hant: 以管理員身分登入 }
section: { en: Administration, zh-Hant: 系統管理 }
intro:
  en: Only an administrator can [see the licence](chapter:licence) or [remove a camera](chapter:camera-remove).
  zh-Hant: 只有管理員可以[查看授權](chapter:licence)或[移除攝影機](chapter:camera-remove)。
writes: [{ request: POST /api/session, count: 1 }]
steps:
  - { action: click, testid: account-menu }
  - action: screenshot
    name: sign-in-menu
    caption: { en: The account menu, zh-Hant: 帳戶選單 }
    clip: [{ testid: account-menu }, { testid: menu }]
    annotate:
      - { testid: account-sign-in }
  - { action: click, testid: account-sign-in }
  - action: screenshot
    name: sign-in-dialog
    clip: { testid: sign-in-dialog, padding: 12 }
    annotate:
      - { testid: sign-in-dialog-username }
      - { testid: sign-in-dialog-password }
  - { action: use, flow: enter-password }
  - { action: expect, testid: account-role_admin }
  - action: note
    kind: tip
    text:
      en: On a shared computer, sign out from the same menu when you have finished.
      zh-Hant: 若使用共用電腦，完成後請從同一個選單登出。
outcome:
  en: You stay signed in until you sign out or close the browser.
  zh-Hant: 在登出或關閉瀏覽器之前，您都會保持登入狀態。

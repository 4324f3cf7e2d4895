# yaml-language-server: $schema=schema.json
title: { en: Check your licence, zh-Hant: 查看授權 }
section: { en: Administration, zh-Hant: 系統管理 }
intro:
  en: See how many more cameras you can add. {{snippet:administrators}}
  zh-Hant: 查看還能新增幾部攝影機。{{snippet:administrators}}
role: admin
needs: [camera-add, recording] # the picture shows what they changed
writes: none
steps:
  - { action: click, testid: nav-tab_settings }
  - { action: expect, testid: settings-licence }
  - action: screenshot
    name: licence-section
    caption: { en: Settings as an administrator sees them, zh-Hant: 管理員看到的設定頁面 }
    clip: { testid: settings, padding: 16 }
    annotate:
      - testid: settings-licence-seats
        legend: { en: "Cameras in use, and the most allowed", zh-Hant: 使用中的攝影機數量與上限 }
      - testid: settings-licence-key
        legend: { en: Quote this key when you renew, zh-Hant: 續約時請提供此金鑰 }
outcome:
  en: You know how many cameras the licence allows, and when it ends.
  zh-Hant: 您已得知授權允許的攝影機數量與有效期限。

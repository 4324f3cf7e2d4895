# yaml-language-server: $schema=schema.json
title: { en: Rename a camera, zh-Hant: 重新命名攝影機 }
section: { en: Everyday tasks, zh-Hant: 日常操作 }
intro:
  en: Give a camera that you have [added](chapter:camera-add) a name that says what it watches.
  zh-Hant: 為[已新增的攝影機](chapter:camera-add)取一個能說明監看位置的名稱。
needs: [camera-add]
walkthrough: true
tour: true
writes: [{ request: PATCH /api/cameras/*, count: 1 }]
state: [GET /api/cameras]
steps:
  - { action: click, testid: nav-tab_cameras }
  - { action: fill, testid: camera-search, text: { en: Car park, zh-Hant: 停車場 } }
  - { action: waitFor, testid: camera-row_1, state: detached }
  - { action: click, testid: camera-actions_10 }
  - action: screenshot
    name: camera-edit-menu
    caption: { en: The menu of a camera, zh-Hant: 攝影機的選單 }
    clip:
      - { testid: camera-list, padding: 16 }
      - { testid: menu, padding: 16 }
    annotate:
      - testid: camera-edit
        legend: { en: Changes its name or zone, zh-Hant: 修改名稱或區域 }
  - { action: click, testid: camera-edit }
  - { action: fill, testid: camera-dialog-name, text: { en: Staff gate, zh-Hant: 員工出入口 } }
  - action: screenshot
    name: camera-edit-dialog
    clip: { testid: camera-dialog, padding: 12 }
    annotate:
      - { testid: camera-dialog-name }
      - { testid: camera-dialog-confirm }
  - { action: click, testid: camera-dialog-confirm }
  - { action: expect, testid: camera-row_10, text: { en: Staff gate, zh-Hant: 員工出入口 }, say: false }
outcome:
  en: The new name appears in the list and on the wall.
  zh-Hant: 清單與影像牆都會顯示新的名稱。

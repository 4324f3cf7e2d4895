# yaml-language-server: $schema=schema.json
title: { en: Remove a camera, zh-Hant: 移除攝影機 }
section: { en: Administration, zh-Hant: 系統管理 }
intro:
  en: Remove a camera that has been taken down, to free its place in the [licence](chapter:licence). {{snippet:administrators}}
  zh-Hant: 移除已拆除的攝影機，以釋出[授權](chapter:licence)名額。{{snippet:administrators}}
role: admin
needs: [camera-edit]
writes: [{ request: DELETE /api/cameras/*, count: 1 }]
state: [GET /api/cameras]
steps:
  - action: note
    kind: warning
    text:
      en: The camera's recordings are deleted with it, and cannot be brought back.
      zh-Hant: 該攝影機的錄影檔會一併刪除，且無法復原。
  - { action: click, testid: nav-tab_cameras }
  - { action: click, testid: camera-actions_6 }
  - { action: click, testid: camera-remove }
  - action: screenshot
    name: camera-remove-question
    clip: { testid: remove-dialog, padding: 12 }
    annotate:
      - { testid: remove-dialog-confirm }
  - { action: click, testid: remove-dialog-confirm }
  - { action: expect, testid: toast, text: { en: Camera removed, zh-Hant: 已移除攝影機 } }
  - { action: waitFor, testid: camera-row_6, state: detached }
  - action: screenshot
    name: camera-remove-done
    caption: { en: The list without the camera, zh-Hant: 移除後的清單 }
    clip: { testid: camera-list, padding: 16 }
outcome:
  en: The camera leaves the list and the wall.
  zh-Hant: 該攝影機會從清單與影像牆中消失。

# yaml-language-server: $schema=schema.json
title: { en: Add a camera, zh-Hant: 新增攝影機 }
section: { en: Everyday tasks, zh-Hant: 日常操作 }
intro:
  en: Connect a new camera so that its picture appears on the wall.
  zh-Hant: 連接新的攝影機，讓畫面顯示在影像牆上。
pictures: steps
video: true
walkthrough: true
tour: true
writes: [{ request: POST /api/cameras, count: 1 }]
state: [GET /api/cameras]
steps:
  - { action: click, testid: camera-add }
  - { action: fill, testid: camera-dialog-name, text: { en: Gate West, zh-Hant: 大門西側 } }
  - { action: select, testid: camera-dialog-zone, option: { en: Car park, zh-Hant: 停車場 } }
  - action: screenshot
    name: camera-add-01
    clip: { testid: camera-dialog, padding: 12 }
    annotate:
      - { testid: camera-dialog-name }
      - { testid: camera-dialog-zone, legend: { en: Where it is mounted, zh-Hant: 安裝的位置 } }
      - { testid: camera-dialog-source, legend: { en: Filled in for you, zh-Hant: 由系統自動填入 } }
    redact:
      - { testid: camera-dialog-source }
  - { action: click, testid: camera-dialog-confirm }
  - { action: expect, testid: toast, text: { en: Camera added, zh-Hant: 已新增攝影機 } }
  - action: click
    testid: grid-layout_4
    say: { en: "Click {label} to see every camera.", zh-Hant: "按一下「{label}」即可看到所有攝影機。" }
  - action: screenshot
    name: camera-add-02
    caption: { en: The new camera on the wall, zh-Hant: 影像牆上的新攝影機 }
    annotate:
      - { testid: grid-cell_10 }
outcome:
  en: The camera takes the next free place on the wall.
  zh-Hant: 新攝影機會顯示在影像牆的下一個空位。

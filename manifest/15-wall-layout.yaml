# yaml-language-server: $schema=schema.json
title: { en: Arrange the live wall, zh-Hant: 調整即時影像牆 }
section: { en: Getting started, zh-Hant: 開始使用 }
intro:
  en: Watch up to sixteen cameras at once, or give one of them the whole wall.
  zh-Hant: 您可以同時監看最多十六部攝影機，也可以只放大其中一部。
writes: none
steps:
  - { action: click, testid: grid-layout_3, heading: { en: Show more cameras, zh-Hant: 顯示更多攝影機 } }
  - { action: waitFor, testid: grid-cell_9 }
  - action: screenshot
    name: wall-layout-nine
    caption: { en: Nine cameras at once, zh-Hant: 同時顯示九部攝影機 }
    annotate:
      - testid: grid-layouts
        legend: { en: How many cameras the wall shows, zh-Hant: 影像牆顯示的攝影機數量 }
  - action: note
    text:
      en: At 3×3 and 4×4 the frame rate is left out, to make room for the pictures.
      zh-Hant: 使用 3×3 與 4×4 版面時不會顯示影格速率，以保留更多畫面空間。
  - action: click
    testid: grid-cell_5
    heading: { en: Enlarge one camera, zh-Hant: 放大單一攝影機 }
    say:
      en: Click a picture, such as {label}, to enlarge it.
      zh-Hant: 按一下任一畫面（例如「{label}」）即可放大。
  - { action: expect, testid: grid-page, text: 5 / 9, say: false }
  - action: screenshot
    name: wall-layout-one
    caption: { en: One camera on the whole wall, zh-Hant: 放大單一攝影機 }
    annotate:
      - testid: grid-pager
        legend: { en: Moves to the other cameras, zh-Hant: 切換至其他攝影機 }
      - testid: grid-cell-fps_1
        legend: { en: Frames a second, zh-Hant: 每秒影格數 }
outcome:
  en: The camera fills the wall until you choose another layout.
  zh-Hant: 該攝影機會填滿影像牆，直到您選擇其他版面為止。

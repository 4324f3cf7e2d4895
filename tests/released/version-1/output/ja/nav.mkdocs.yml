nav:
  - Library: index.md
  - 会員を追加する: add.md

nav:
  - Library: index.md
  - Add a member: add.md

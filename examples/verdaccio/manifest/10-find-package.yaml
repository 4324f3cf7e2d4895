# yaml-language-server: $schema=../../../manifest/schema.json
title: Find a package
intro: Search the registry, and copy the command that installs what you found.
writes: none
steps:
  - { action: fill, testid: search-container, text: buttons }
  - action: screenshot
    name: find-package-search
    caption: Matches appear as you type
    clip: { testid: search-container }
    annotate:
      - { testid: search-container, legend: Any part of a package's name }
      - { target: { role: option, hasText: "@example/buttons" }, legend: A match with its latest version }
  - { action: click, target: { role: option, hasText: "@example/buttons" } }
  - { action: expect, testid: readme, text: "@example/buttons" }
  - action: screenshot
    name: find-package-page
    caption: The page of a package
    annotate:
      - { testid: readme, legend: What its authors wrote about it }
      - { testid: installNpm, legend: Copies the install command }
outcome: You have the command that installs the package.

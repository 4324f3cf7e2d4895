title: See versions
steps:
  - { action: click, target: { role: link, name: "@example/buttons" } }
  - { action: click, testid: versions-tab }
  - { action: expect, target: { text: 1.4.2 } }
  - { action: click, testid: dependencies-tab }
  - action: screenshot
    annotate:
      - { testid: dependencies-tab }

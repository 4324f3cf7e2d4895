title: Set the registry
steps:
  - { action: click, testid: header--tooltip-info }
  - { action: click, testid: yarn-tab }
  - action: screenshot
    annotate:
      - { testid: tab-content }
  - { action: click, target: { role: button, name: Close } }

title: Look around
steps:
  - action: screenshot
    annotate:
      - { testid: header--button-login }
      - { testid: header--tooltip-info }
      - { target: { testid: package-item-list, hasText: "@example/colours" } }

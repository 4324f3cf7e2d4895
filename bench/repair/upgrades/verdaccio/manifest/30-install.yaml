title: Install a package
steps:
  - { action: click, target: { role: link, name: "@example/buttons" } }
  - action: screenshot
    annotate:
      - { testid: installListItem-npm }
      - { testid: installListItem-yarn }
      - { testid: fab }

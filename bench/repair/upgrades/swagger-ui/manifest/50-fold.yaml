title: Fold a group
steps:
  - {
      action: click,
      target: { role: button, name: Expand operation, within: { role: heading, name: boats } },
    }
  - action: screenshot
    annotate:
      - { target: { role: link, name: berths } }

title: Give variables
steps:
  - { action: click, target: { text: "Query Variables" } }
  - action: screenshot
    annotate:
      - { target: { text: "Request Headers" } }

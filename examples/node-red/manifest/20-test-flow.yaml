# yaml-language-server: $schema=../../../manifest/schema.json
title: Try a flow
intro: Send a message through a flow, and read what comes out at its end.
role: admin
writes: [{ request: POST /inject/*, count: 1 }]
steps:
  - { action: click, target: { css: "#red-ui-tab-debug-link-button" } }
  - action: click
    target: { css: rect.red-ui-flow-node-button-button, within: { css: "#reading" } }
    say: Click the square on the left of **Test reading**.
  - { action: expect, target: { css: .red-ui-debug-msg }, text: "31", say: false }
  - action: screenshot
    name: test-flow-message
    caption: A message that reached the debug node
    clip: { x: 180, y: 0, width: 844, height: 340 }
    annotate:
      - target: { css: rect.red-ui-flow-node-button-button, within: { css: "#reading" } }
        legend: Sends a message
      - { target: { css: .red-ui-debug-msg }, legend: What the debug node received }
    redact: # the message comes over a socket, so its moment can differ
      - { target: { css: .red-ui-debug-msg-date }, replace: "1/15/2026, 9:00:00 AM" }
outcome: The sidebar shows the message, with the node that received it.

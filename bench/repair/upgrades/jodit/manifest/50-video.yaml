title: Add a video
steps:
  - { action: click, target: { role: button, name: Insert youtube/vimeo video } }
  - { action: click, target: { role: link, name: Code } }
  - action: screenshot
    annotate:
      - { target: { role: link, name: Link } }

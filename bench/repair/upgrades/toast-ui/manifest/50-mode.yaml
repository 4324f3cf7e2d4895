title: Edit without Markdown
steps:
  - { action: click, target: { role: button, name: WYSIWYG } }
  - action: screenshot
    annotate:
      - { target: { role: button, name: Markdown } }

title: Node-RED
app:
  url: http://127.0.0.1:${plain:PORT}
  start: node serve.mjs
  startTimeout: 600000 # the first start installs the app
screen: { width: 1000, height: 640, scale: 1 }
clock: 2026-01-15T09:00:00Z
roles:
  admin:
    steps:
      - { action: fill, target: { role: textbox, name: Username }, text: admin }
      - { action: fill, target: { role: textbox, name: Password }, text: lighthouse-42 }
      - { action: click, target: { role: button, name: Login } }
    verify: { role: link, name: Deploy }
block: [POST /settings/user] # the editor saves its own layout, which would carry over between runs

title: GraphiQL
app:
  url: http://127.0.0.1:${plain:PORT}
  start: node serve.mjs
  startTimeout: 600000 # the first start installs the app
screen: { width: 1000, height: 640, scale: 1 }
clock: 2026-01-15T09:00:00Z

# yaml-language-server: $schema=../../../manifest/manual.schema.json
title: Vendure
app:
  url: http://127.0.0.1:${plain:PORT:-3050}/admin/
  publicUrl: https://shop.example.com/admin/
  start: node serve.mjs
  startTimeout: 600000 # the first start installs the app
  reset: node seed.mjs
screen: { width: 1280, height: 860, scale: 1 }
clock: 2026-01-15T09:00:00Z
roles:
  admin:
    steps:
      - { action: use, flow: log-in }

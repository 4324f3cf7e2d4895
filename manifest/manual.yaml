# yaml-language-server: $schema=manual.schema.json
title: "{{product}}"
version: "2.4"
locales: [en, zh-Hant]
variables:
  product: { en: Camera Console, zh-Hant: 攝影機主控台 }
snippets:
  administrators:
    en: For this you must [sign in as an administrator](chapter:sign-in).
    zh-Hant: 此操作須先[以管理員身分登入](chapter:sign-in)。
app:
  url: http://127.0.0.1:5173
  start: npm run demo
  reset: npm run demo:seed
  sources: [apps/demo-stream-app/src]
screen: { width: 1184, height: 740, scale: 2 }
clock: 2026-01-15T09:00:00Z
storage: { locale: "{locale}" }
theme: { accent: "#d92d20", logo: apps/demo-stream-app/src/logo.svg }
roles:
  admin:
    steps:
      - { action: click, testid: account-menu }
      - { action: click, testid: account-sign-in }
      - { action: use, flow: enter-password }
    verify: { testid: account-role_admin }
redact:
  - { testid: settings-licence-key, replace: XXXX-XXXX-XXXX-XXXX }

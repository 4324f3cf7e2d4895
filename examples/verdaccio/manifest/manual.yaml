# yaml-language-server: $schema=../../../manifest/manual.schema.json
title: Verdaccio
app:
  url: http://127.0.0.1:${plain:PORT:-4873}
  start: node serve.mjs
  startTimeout: 600000 # the first start installs the app
  reset: node seed.mjs
screen: { width: 1024, height: 680, scale: 2 }
clock: 2026-01-15T09:00:00Z
roles:
  developer:
    steps:
      - { action: click, testid: header--button-login }
      - { action: use, flow: enter-password }
    verify: { testid: logInDialogIcon }
review:
  ignore: [REVIEW_DOUBTFUL_LABEL:change-password] # the app shows the keys of these labels

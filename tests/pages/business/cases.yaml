# Everyday things in business apps. The form is that of ../hard/cases.yaml, plus:
# `says`: texts in the chapter's Markdown. `https`: the page is served with a self-signed certificate.
# The project folder holds a.txt ("first") and b.txt ("second"), and ${OTP_SEED} is JBSWY3DPEHPK3PXP.
# The server also answers /unique with a new number each time, /totp/CODE with whether that is the code by the real clock,
# and GET /shelf with the body of the last POST /shelf. The attachment at /status/200/NAME holds "name,total".

several-options:
  steps: [{ action: select, testid: skills, option: [Audit, Support] }, { action: screenshot }]
  says: [Audit, Support]

several-files:
  steps: [{ action: upload, testid: files, file: [a.txt, b.txt] }, { action: screenshot }]

click-with-key:
  steps: [{ action: click, testid: row, modifiers: [Shift] }, { action: screenshot }]
  says: [Shift]

drop-zone:
  steps: [{ action: upload, testid: zone, file: a.txt }, { action: screenshot }]

file-picker-api:
  steps: [{ action: upload, testid: open, file: a.txt }, { action: screenshot }]

slider:
  steps: [{ action: fill, testid: volume, text: 7 }, { action: screenshot }]
  says: [Volume]

permissions:
  manual: { permissions: [geolocation, notifications], geolocation: { latitude: 48.2, longitude: 16.4 } }
  steps: [{ action: click, testid: find }, { action: screenshot }]

phone:
  manual: { device: Pixel 7 }
  steps: [{ action: click, testid: menu }, { action: screenshot }]
  says: [Tap]

remembered-value:
  steps:
    - { action: remember, testid: made, pattern: 'A-\d+', as: order }
    - { action: fill, testid: find, text: "${var:order}" }
    - { action: screenshot }

download:
  steps: [{ action: download, testid: export, name: "*.csv", contains: total }, { action: screenshot }]
  says: [Export, report.csv]

one-time-code:
  manual: { clock: "2020-01-01T00:00:00Z" }
  steps: [{ action: fill, testid: code, text: "${totp:OTP_SEED}" }, { action: screenshot }]
  absent: JBSWY3DPEHPK3PXP

set-up-by-request:
  chapter: { given: [{ request: POST /shelf, json: { name: Atlases } }], writes: none }
  steps: [{ action: screenshot }]

own-certificate:
  https: true
  app: { ignoreHTTPSErrors: true }
  steps: [{ action: screenshot }]

wide-table:
  trap: A table in a box that scrolls sideways cannot be clipped whole.
  steps:
    - { action: screenshot, clip: { testid: ledger } }

datalist:
  trap: The suggestions of a datalist can be neither shown nor chosen.
  steps:
    - { action: select, testid: city, option: Bergen }
    - { action: screenshot }

prompt-answer:
  trap: A chapter cannot type into prompt().
  steps:
    - { action: click, testid: new, dialog: accept, answer: Invoices }
    - { action: screenshot }
  says: [ Invoices ]

title-tooltip:
  trap: The tooltip of a `title` is in neither the picture nor the text.
  steps:
    - { action: hover, testid: info }
    - { action: screenshot }
  says: [ Held until the deposit arrives ]

drawn-list-without-roles:
  trap: As in Ant Design, the options that a reader sees have no role, and the value lies over the field.
  steps: [{ action: select, target: { role: combobox }, option: loss }, { action: screenshot }]
  says: [Metric]

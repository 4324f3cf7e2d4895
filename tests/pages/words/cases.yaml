# Pages on which a sentence could mislead the reader. `says` and `omits` are texts that the Markdown has, and lacks.

value-as-label:
  trap: "In **Public**, select **Limited**."
  steps: [{ action: select, testid: who, option: Limited }, { action: screenshot }]
  says: ["**Visibility**", "**Limited**"]
  omits: ["**Public**"]
  pixels: 0

same-label-in-rows:
  trap: "Select **Read**. Select **Read**."
  steps: [{ action: check, testid: a }, { action: check, testid: b }, { action: screenshot }]
  says: [Invoices, Contracts]
  pixels: 0

button-in-row:
  trap: Every row has an Edit button, and the sentence names no row.
  steps: [{ action: click, testid: edit }, { action: screenshot }]
  says: ["**Edit**", Rooibos]
  pixels: 0

count-in-tab:
  trap: "Click **Tickets 37**. The reader's count is another."
  steps: [{ action: click, testid: tab }, { action: screenshot }]
  says: ["**Tickets**"]
  pixels: 0

description-in-item:
  trap: "Click **Defect Something does not work**."
  steps: [{ action: click, testid: item }, { action: screenshot }]
  says: ["**Defect**"]
  pixels: 0

shortcut-in-menu:
  trap: "Click **Rename F2**."
  steps: [{ action: click, testid: rename }, { action: screenshot }]
  says: ["**Rename**"]
  pixels: 0

hidden-field-inside:
  trap: "Click **Select all**, which is not on the screen."
  steps: [{ action: click, testid: head }, { action: screenshot }]
  says: ["**Quantity**"]
  omits: [Select all]
  pixels: 0

editor-in-a-row:
  trap: "In **5 days ago**, enter..."
  steps: [{ action: fill, testid: name, text: minutes.txt }, { action: screenshot }]
  says: [minutes.txt]
  omits: [days ago]
  pixels: 0

editor-named-by-content:
  trap: The field is named by its line number or its old text, and the lines that the reader must type run together.
  steps: [{ action: fill, testid: body, text: "Holidays\nAsk two weeks ahead" }, { action: screenshot }]
  says: [Ask two weeks ahead]
  omits: ["**1", old draft, Holidays Ask]
  pixels: 0

label-with-a-stop:
  trap: The sentence ends in two full stops.
  steps: [{ action: click, testid: go }, { action: screenshot }]
  says: [Send it for approval]
  omits: [".**."]
  pixels: 0

stay-on-page:
  trap: The step answers the browser's leave-this-page question, but the sentence is only "Click Home", as if it went there.
  steps:
    - { action: fill, testid: note, text: Call back }
    - { action: click, testid: home, dialog: dismiss }
    - { action: screenshot }
  omits: [ "Click **Home**.\n" ]

switch-named-by-state:
  trap: "Clear **On**."
  steps: [{ action: uncheck, testid: reports }, { action: screenshot }]
  says: [Turn off, "**Usage reports**"]
  pixels: 0

words-for-screen-readers:
  trap: "In **Time created, no option selected**, select..."
  steps: [{ action: select, testid: when, option: Last 7 days }, { action: screenshot }]
  says: ["**Time created**"]
  pixels: 0

example-as-label:
  trap: An example in the placeholder becomes the field's name.
  steps: [{ action: fill, testid: filter, text: "size > 3" }, { action: screenshot }]
  omits: [tree]
  pixels: 0

icon-with-a-title:
  trap: The title of the icon's drawing is taken for the button's name, though the button has one of its own.
  steps: [{ action: click, testid: run }, { action: click, testid: stop }, { action: screenshot }]
  says: ["**Run report**", "**Stop report**"]
  omits: [play]
  pixels: 0

empty-dashboard:
  trap: "Start on the **No Activity** screen. The reader's has activity."
  steps: [{ action: click, testid: add }, { action: screenshot }]
  says: ["Start on the **Dashboard** screen"]
  pixels: 0

sidebar-on-the-line:
  trap: The sidebar's title stands on the line of a list at the other side of the page, and becomes its name.
  steps: [{ action: click, testid: create }, { action: screenshot }]
  says: ["**Create runner**"]
  omits: ["**Admin Settings**"]
  pixels: 0

first-tab-as-section:
  trap: "In the **Code** section, click **Issues**. Code is only the tab beside it."
  steps: [{ action: click, testid: issues }, { action: screenshot }]
  says: ["**Issues**"]
  omits: ["**Code**"]
  pixels: 0

empty-value-as-label:
  trap: "Click **No project**, which is the value of the list above."
  steps: [{ action: click, testid: who }, { action: screenshot }]
  says: ["**Assignees**"]
  omits: ["**No project**"]
  pixels: 0

# Parts of administration screens that have no roles or tied labels. The form is that of cases.yaml.

header-controls:
  html: |
    <main><h1>Stock</h1><table><thead>
    <tr><th><input type=checkbox data-testid=all><th>Article <button><svg width=12 height=12><path d="M0 0h12L6 12z"/></svg></button>
    <th>Shelf <button data-testid=sort><svg width=12 height=12><path d="M0 0h12L6 12z"/></svg></button><th><button data-testid=columns>Columns</button>
    <tr><th colspan=4>Two articles</thead>
    <tr><td><input type=checkbox><td>Bolts<td><input data-testid=shelf><td>
    <tr><td><input type=checkbox><td>Nuts<td><input><td></table></main>
  steps:
    - { action: check, testid: all }
    - { action: click, testid: sort }
    - { action: click, testid: columns }
    - { action: fill, testid: shelf, text: B2 }
    - { action: screenshot }
  says:
    - "1. In the header row, select the checkbox."
    - "2. In the **Shelf** column, click !["
    - "3. Click **Columns**."
    - "4. In the **Bolts** row, in **Shelf**, enter"
  pixels: 0

rows-of-fields:
  html: |
    <main><h1>Invoice</h1><table><thead><tr><th>Code<th>Price</thead>
    <tr><td><input data-testid=code><td><input value=0.00 data-testid=price></table>
    <table><thead><tr><th>Hours<th>Task<th>Rate</thead>
    <tr><td><input value=2><td><input value=Painting><td><input>
    <tr><td><input value=3><td><input value=Sanding><td><input data-testid=rate></table></main>
  steps:
    - { action: fill, testid: code, text: AB-1 }
    - { action: fill, testid: price, text: "4" }
    - { action: fill, testid: rate, text: "30" }
    - { action: screenshot }
  says: ["1. In **Code**, enter", "2. In **Price**, enter", "3. In the **Sanding** row, in **Rate**, enter"]
  pixels: 0

icons-at-fields-and-a-calendar:
  html: |
    <main><h1>Trip</h1><div style="display:flex;gap:24px">
    <div class=field><label>Leave</label><div><input><button><svg width=12 height=12><path d="M0 0h12v12H0z"/></svg></button></div></div>
    <div class=field><label>Return</label><div><input><button data-testid=open><svg width=12 height=12><path d="M0 0h12v12H0z"/></svg></button></div></div></div>
    <div id=month style="display:grid;grid-template-columns:repeat(7,44px)"></div>
    <div id=seats style="display:grid;grid-template-columns:repeat(10,44px);margin-top:20px"></div></main>
    <script>for (let n = 1; n <= 40; n++) {
      if (n <= 30) month.innerHTML += `<button data-testid=day-${n}>${n}</button>`;
      seats.innerHTML += `<button data-testid=seat-${n}>${n}</button>`;
    }</script>
  steps:
    - { action: click, testid: open }
    - { action: click, testid: day-12 }
    - { action: click, testid: seat-35 }
    - { action: screenshot }
  says: ["1. Next to **Return**, click ![", "2. In the calendar, click **12**.", "3. Click **35**."]
  pixels: 0

editor-under-a-toolbar:
  html: |
    <main><h1>Post</h1>
    <div><label for=short>Body</label><div><div class=editor-toolbar><span style="cursor:pointer">Format</span></div>
    <div contenteditable data-testid=body style="height:90px;border:1px solid"></div></div></div>
    <div><label for=short>Short name</label><div><input id=short data-testid=short></div></div>
    <div><div>Footnote</div><div role=toolbar style="height:70px"><span>Styles</span></div>
    <div contenteditable data-testid=foot style="height:90px;border:1px solid"></div></div></main>
  steps:
    - { action: fill, testid: body, text: One }
    - { action: fill, testid: short, text: Two }
    - { action: fill, testid: foot, text: Three }
    - { action: screenshot }
  says: ["1. In **Body**, enter", "2. In **Short name**, enter", "3. In **Footnote**, enter"]
  pixels: 0

sections-and-link-tabs:
  html: |
    <main><h1>Setup</h1><div><a href=#a class="tab active">General</a> <a href=#b class=tab data-testid=tab>Limits</a></div>
    <p><a href=#c class=new-tab data-testid=link>Help</a></p>
    <div><section><div class=header><b>Mail</b> <button data-testid=mail>Reset</button></div></section>
    <section><div class=header><b>Chat</b> <button>Reset</button></div></section></div></main>
  steps:
    - { action: click, testid: tab }
    - { action: click, testid: link }
    - { action: click, testid: mail }
    - { action: screenshot }
  says: ["1. Open the **Limits** tab.", "2. Click **Help**.", "3. In the **Mail** section, click **Reset**."]
  pixels: 0

title-without-a-heading:
  html: <p class=form-title style="font-size:24px">Join the club</p><button data-testid=join>Join</button>
  steps: [{ action: click, testid: join }, { action: screenshot }]
  says: ["Start on the **Join the club** screen"]
  pixels: 0

ring-around-a-unit:
  html: |
    <main style="padding:60px"><div style="display:flex"><span style="background:#00c8a0;width:60px">kg</span>
    <input data-testid=weight aria-label=Weight style="background:#00c8a0;border:0;height:36px"></div></main>
  steps: [{ action: screenshot, annotate: [{ testid: weight }] }]
  ring: true

icons-after-words:
  html: |
    <main><h1>Feeds</h1><p>Weather <button data-testid=weather><svg width=12 height=12><path d="M0 0h12L6 12z"/></svg></button></p>
    <div>Traffic <button><svg width=12 height=12><path d="M0 0h12L6 12z"/></svg></button></div></main>
  steps: [{ action: click, testid: weather }, { action: screenshot }]
  says: ["1. Next to **Weather**, click !["]
  pixels: 0

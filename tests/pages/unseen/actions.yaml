# Ordinary pages, written without a look at the source. ../hard/cases.yaml explains the keys.

amount-formatted-on-leaving:
  trap: None. The app writes 1234.5 as $1,234.50 and 7/4/26 as Jul 4, 2026 once the field is left.
  html: |
    <main><h1>Invoice</h1><form id="f"><label>Amount <input id="a" data-testid="amount"></label> <label>Due <input id="d" data-testid="due"></label>
    <button data-testid="save">Save</button></form><p id="ok" class="target" hidden>Saved</p></main>
    <script>a.onblur = () => { a.value = Number(a.value.replace(/[$,]/g, "")).toLocaleString("en-US", { style: "currency", currency: "USD" }); };
    d.onblur = () => { d.value = new Date(d.value).toLocaleDateString("en-US", { dateStyle: "medium" }); };
    f.onsubmit = (event) => { event.preventDefault(); ok.hidden = a.value + d.value !== "$1,234.50Jul 4, 2026"; };</script>
  steps:
    - { action: fill, testid: amount, text: "1234.5" }
    - { action: fill, testid: due, text: 7/4/26 }
    - { action: click, testid: save }
    - { action: screenshot }

recipient-becomes-a-chip:
  trap: None. Leaving the field turns the address into a chip and empties the field.
  html: |
    <main><h1>Share</h1><form id="f"><div style="border:1px solid #888;padding:4px"><span id="chips"></span><input id="to" aria-label="People" data-testid="to" style="border:0"></div>
    <p><label>Message <input data-testid="message"></label> <button data-testid="send">Send</button></form><p id="ok" class="target" hidden>Shared</p></main>
    <script>to.onblur = () => { if (to.value) chips.append(Object.assign(document.createElement("kbd"), { textContent: to.value })); to.value = ""; };
    f.onsubmit = (event) => { event.preventDefault(); ok.hidden = chips.children.length !== 1; };</script>
  steps:
    - { action: fill, testid: to, text: team@example.org }
    - { action: fill, testid: message, text: Please review }
    - { action: click, testid: send }
    - { action: screenshot }

quantity-clamped:
  trap: Leaving the field brings 100 down to 10, and 10 are ordered under "enter 100".
  html: |
    <main><h1>Paper</h1><form id="f"><label>Quantity <input id="q" inputmode="numeric" data-testid="quantity" value="1"></label>
    <button data-testid="order">Order</button></form><p id="ok" class="target" hidden>Ordered</p></main>
    <script>q.onblur = () => { q.value = Math.min(10, q.value); }; f.onsubmit = (event) => { event.preventDefault(); ok.hidden = false; };</script>
  steps: [{ action: fill, testid: quantity, text: "100" }, { action: click, testid: order }, { action: screenshot }]
  fails: true

choice-reset-by-a-later-one:
  trap: Choosing the country loads the carriers again, which takes back the carrier that was chosen before.
  html: |
    <main><h1>Shipping</h1><form id="f"><label>Carrier <select id="c" data-testid="carrier"><option>Post<option>Courier</select></label>
    <label>Country <select id="n" data-testid="country"><option>France<option>Spain</select></label>
    <button data-testid="save">Save</button></form><p id="ok" class="target" hidden>Saved</p></main>
    <script>n.onchange = async () => { await fetch("/api/list"); c.innerHTML = "<option>Post<option>Courier"; };
    f.onsubmit = (event) => { event.preventDefault(); ok.hidden = false; };</script>
  steps:
    - { action: select, testid: carrier, option: Courier }
    - { action: select, testid: country, option: Spain }
    - { action: click, testid: save }
    - { action: screenshot }
  fails: true

switch-springs-back:
  trap: The switch moves at once, and back when the app has looked up the plan.
  html: |
    <main><h1 class="target">Security</h1><button id="s" role="switch" aria-checked="false" data-testid="audit">Audit log</button></main>
    <script>s.onclick = async () => { s.ariaChecked = "true"; await fetch("/api/slow?ms=400"); s.ariaChecked = "false"; };</script>
  steps: [{ action: check, testid: audit }, { action: screenshot }]
  fails: true

choices-made-already:
  trap: None. A styled box and a filter chip are on already, and a click would turn either off.
  html: |
    <main><h1>Alerts</h1><label data-testid="mail"><input id="m" type="checkbox" checked style="position:absolute;opacity:0;width:1px;height:1px"><span>☑</span> By mail</label>
    <button id="p" aria-pressed="true" data-testid="urgent" onclick="this.ariaPressed=this.ariaPressed!='true'">Urgent only</button>
    <button data-testid="save" onclick="ok.hidden=!(m.checked&&p.ariaPressed=='true')">Save</button><p id="ok" class="target" hidden>Saved</p></main>
  steps: [{ action: check, testid: mail }, { action: check, testid: urgent }, { action: click, testid: save }, { action: screenshot }]

rows-reordered:
  trap: None. Native drag and drop, in a list that is drawn again from its data.
  html: |
    <main><h1>Playlist</h1><ul id="list"></ul></main>
    <script>const rows = ["Intro", "Interview", "Outro"]; let from;
    function draw() { list.replaceChildren(...rows.map((name, index) => { const row = document.createElement("li");
      Object.assign(row, { textContent: name, draggable: true, className: index === 0 && name === "Outro" ? "target" : "" }); row.style.padding = "10px"; row.dataset.testid = name;
      row.ondragstart = () => { from = index; }; row.ondragover = (event) => event.preventDefault();
      row.ondrop = () => { rows.splice(index, 0, ...rows.splice(from, 1)); draw(); }; return row; })); } draw();</script>
  steps: [{ action: drag, testid: Outro, to: { testid: Intro } }, { action: screenshot }]

card-snaps-back:
  trap: The card lifts and follows the pointer, but the column is full. It goes back, and only a screen reader is told.
  html: |
    <style>section{width:200px;height:200px;background:#eee;padding:8px}</style>
    <main><h1>Sprint</h1><div style="display:flex;gap:30px;user-select:none"><section>Ready<p id="card" class="target" data-testid="card">Fix login</p></section><section data-testid="doing">Doing (3 of 3)</section></div>
    <div id="live" aria-live="assertive" style="position:absolute;width:1px;height:1px;overflow:hidden;clip-path:inset(100%)"></div></main>
    <script>card.onpointerdown = (down) => { live.textContent = "Picked up Fix login.";
      onpointermove = (move) => { card.style.transform = `translate(${move.x - down.x}px,${move.y - down.y}px)`; };
      onpointerup = () => { onpointermove = onpointerup = null; card.style.transform = ""; live.textContent = "Fix login was returned to its place."; }; };</script>
  steps: [{ action: drag, testid: card, to: { testid: doing } }, { action: screenshot }]
  fails: true

export-breaks-off:
  trap: The export starts with 200, and the server hangs up part of the way through.
  html: |
    <main><h1>Orders</h1><button class="target" data-testid="export" onclick="location.href='/export/cut.csv'">Export</button></main>
  steps: [{ action: click, testid: export }, { action: screenshot }]
  fails: true

rich-text-with-a-model:
  trap: None. The editor cancels each edit, applies it to its own model and draws that, as Lexical and Slate do.
  html: |
    <main><h1>Reply</h1><div id="e" role="textbox" aria-label="Reply" contenteditable data-testid="reply" style="border:1px solid #888;min-height:90px"></div>
    <button data-testid="send" onclick="ok.hidden=text!=='Thank you.\nWe will call.'">Send</button><p id="ok" class="target" hidden>Sent</p></main>
    <script>let text = "Draft";
    const draw = () => e.replaceChildren(...text.split("\n").map((line) => Object.assign(document.createElement("p"), { textContent: line })));
    e.onbeforeinput = (event) => { event.preventDefault(); if (!getSelection().isCollapsed) text = "";
      if (/^insert(Paragraph|LineBreak)/.test(event.inputType)) text += "\n"; else if (event.inputType.startsWith("insert")) text += event.data ?? ""; else text = text.slice(0, -1);
      draw(); getSelection().collapse(e.lastChild, e.lastChild.childNodes.length); }; draw();</script>
  steps: [{ action: fill, testid: reply, text: "Thank you.\nWe will call." }, { action: click, testid: send }, { action: screenshot }]

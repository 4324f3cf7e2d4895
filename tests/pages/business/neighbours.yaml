# Further pages of the kinds in cases.yaml. `done()` shows the wanted colour.

native-slider:
  html: <label>Size <input type="range" max="100" value="70" data-testid="s" onchange="value == 7 && done()"></label>
  steps: [{ action: fill, testid: s, text: 7 }, { action: screenshot }]

slider-between-steps:
  html: <label>Size <input type="range" max="100" step="10" value="70" data-testid="s"></label>
  steps: [{ action: fill, testid: s, text: 1 }]
  fails: ACTION_FAILED.*stands at 0, not at 1

slider-out-of-range:
  html: <label>Size <input type="range" min="0" max="5" data-testid="s"></label>
  steps: [{ action: fill, testid: s, text: 9 }]
  fails: ACTION_FAILED.*from 0 to 5

reversed-slider-with-large-steps:
  html: |
    <div data-testid="s">Budget <div role="slider" tabindex="0" aria-valuemin="0" aria-valuemax="1000" aria-valuenow="1000" style="width:99px;height:9px;background:#ccc"
      onkeydown="ariaValueNow = Math.min(1000, Math.max(0, +ariaValueNow + ({ArrowLeft: .5, ArrowRight: -.5, PageUp: 100, PageDown: -100}[event.key] ?? 0))); ok.hidden = ariaValueNow != 312.5"></div></div>
  steps: [{ action: fill, testid: s, text: 312.5 }, { action: screenshot }]

slider-of-words:
  html: |
    <div role="slider" data-testid="s" tabindex="0" aria-label="Risk" aria-valuenow="1" aria-valuetext="Medium" style="width:99px;height:9px;background:#ccc"
      onkeydown="ariaValueNow = Math.min(2, Math.max(0, +ariaValueNow + ({ArrowLeft: -1, ArrowRight: 1}[event.key] ?? 0))); ariaValueText = ['Low', 'Medium', 'High'][ariaValueNow]; ok.hidden = ariaValueNow != 0"></div>
  steps: [{ action: fill, testid: s, text: Low }, { action: screenshot }]
  says: Low

dead-slider:
  html: <div role="slider" data-testid="s" tabindex="0" aria-valuenow="1" style="width:99px;height:9px;background:#ccc"></div>
  steps: [{ action: fill, testid: s, text: 4 }]
  fails: ACTION_FAILED.*stands at 1

two-options-in-a-single-list:
  html: <select data-testid="l"><option>A<option>B</select>
  steps: [{ action: select, testid: l, option: [A, B] }]
  fails: TARGET_UNSUITABLE.*takes one option

several-drawn-options:
  html: |
    <button data-testid="l" aria-expanded="false" onclick="ariaExpanded = !(menu.hidden = !menu.hidden)">Tags</button>
    <ul id="menu" role="listbox" aria-multiselectable="true" hidden onclick="event.target.ariaSelected = event.target.ariaSelected != 'true'; ok.hidden = querySelectorAll('[aria-selected=true]').length != 2">
    <li role="option" aria-selected="false">Red<li role="option" aria-selected="true">Green<li role="option" aria-selected="false">Blue</ul>
  steps: [{ action: select, testid: l, option: [Blue, Green] }, { action: screenshot }]
  says: [Blue, Green]

several-options-in-a-drawn-single-list:
  html: |
    <button id="b" data-testid="l" onclick="menu.hidden = false">Colour</button>
    <ul id="menu" hidden onclick="b.textContent = event.target.textContent; hidden = true"><li>Red<li>Blue</ul>
  steps: [{ action: select, testid: l, option: [Red, Blue] }]
  fails: ACTION_FAILED.*only one option

option-also-elsewhere-on-the-page:
  html: |
    <div id="b" data-testid="l" onclick="menu.hidden = !menu.hidden" style="width:99px;border:1px solid">Open</div>
    <div id="menu" hidden onclick="b.textContent = event.target.textContent; hidden = true; done()"><div>Open</div><div>Paid</div></div><p>Paid</p>
  steps: [{ action: select, testid: l, option: Paid }, { action: screenshot }]

option-only-elsewhere-on-the-page:
  html: |
    <div data-testid="l" onclick="menu.hidden = false" style="width:99px;border:1px solid">State</div>
    <div id="menu" hidden><div>Open</div><div>Late</div></div><p onclick="done()">Paid</p>
  steps: [{ action: select, testid: l, option: Paid }]
  fails: OPTION_NOT_FOUND.*Late

list-opened-by-the-step-before:
  html: |
    <div id="b" data-testid="l" onclick="menu.hidden = !menu.hidden" style="width:99px;border:1px solid">State</div>
    <div id="menu" style="position:absolute;background:#fff" hidden onclick="b.textContent = event.target.textContent; hidden = true; done()"><div>Open</div><div>Paid</div></div>
  steps: [{ action: click, testid: l }, { action: select, testid: l, option: Paid }, { action: screenshot }]

virtual-options:
  html: |
    <div id="b" data-testid="l" onclick="menu.hidden = false; draw()" style="width:99px;border:1px solid">Room</div>
    <div id="menu" hidden style="height:120px;width:99px;overflow:auto" onscroll="draw()" onclick="b.textContent = event.target.textContent; hidden = true; ok.hidden = b.textContent != 'Room 41'"><div id="rows" style="height:1440px;box-sizing:border-box"></div></div>
    <script>function draw() { const first = Math.floor(menu.scrollTop / 24); rows.style.paddingTop = first * 24 + "px";
      rows.innerHTML = [0, 1, 2, 3, 4, 5].filter((n) => first + n < 60).map((n) => `<div style="height:24px">Room ${first + n}</div>`).join("") }</script>
  steps: [{ action: select, testid: l, option: Room 41 }, { action: screenshot }]

datalist-shown-and-clicked:
  html: <label>City <input list="c" data-testid="c" oninput="value == 'Bern' && done()"></label><datalist id="c"><option value="Bergen"><option value="Bern"></datalist>
  steps:
    - { action: click, testid: c }
    - { action: screenshot, annotate: [{ target: { role: option, name: Bergen } }] }
    - { action: click, target: { role: option, name: Bern } }
    - { action: screenshot }

datalist-filled-by-typing:
  html: <label>City <input list="c" data-testid="c" oninput="c.innerHTML = '<option>Oslo'" onchange="value == 'Oslo' && done()"></label><datalist id="c"></datalist>
  steps: [{ action: select, testid: c, option: Oslo }, { action: screenshot }]

not-in-the-datalist:
  html: <label>City <input list="c" data-testid="c"></label><datalist id="c"><option>Bergen</datalist>
  steps: [{ action: select, testid: c, option: Bergn }]
  fails: OPTION_NOT_FOUND.*Bergen

two-files-in-a-single-field:
  html: <label>File <input type="file" data-testid="f"></label>
  steps: [{ action: upload, testid: f, file: [a.txt, b.txt] }]
  fails: TARGET_UNSUITABLE.*one file at a time

several-files-dropped-inside:
  html: |
    <section data-testid="z" onclick="document.body.remove()"><p style="padding:40px" ondragover="event.preventDefault()"
      ondrop="event.preventDefault(); event.dataTransfer.files[1].text().then((text) => text == 'second' && done())">Drop files</p></section>
  steps: [{ action: upload, testid: z, file: [a.txt, b.txt] }, { action: screenshot }]
  says: [a.txt, b.txt]

page-that-only-swallows-drops:
  html: <p data-testid="z">Notes</p><script>for (const type of ["dragover", "drop"]) document.addEventListener(type, (event) => event.preventDefault())</script>
  steps: [{ action: upload, testid: z, file: a.txt }]
  fails: TARGET_UNSUITABLE.*drop zone

several-files-from-the-picker:
  html: <button data-testid="b" onclick="showOpenFilePicker({ multiple:true }).then((all) => all[1].name == 'b.txt' && done())">Open</button>
  steps: [{ action: upload, testid: b, file: [a.txt, b.txt] }, { action: screenshot }]

keys-are-released:
  html: <button data-testid="a" ondblclick="this.held = event.altKey && event.shiftKey" id="a">A</button><button data-testid="b" onclick="a.held && !event.shiftKey && done()">B</button>
  steps: [{ action: dblclick, testid: a, modifiers: [Alt, Shift] }, { action: click, testid: b }, { action: screenshot }]

tooltip-covers-no-later-target:
  html: <span data-testid="t" title="Held until the deposit arrives">On hold</span><br><button data-testid="b" style="margin:8px 50px;font-size:8px" onclick="done()">Go</button>
  steps: [{ action: hover, testid: t }, { action: screenshot }, { action: click, testid: b }, { action: screenshot }]

tooltip-in-a-clip:
  html: <p><span class="target" data-testid="t" title="Held until&#10;the deposit arrives">On hold</span></p>
  steps: [{ action: hover, testid: t }, { action: screenshot, clip: { testid: t, padding: 0 } }]
  height: 75

late-download-made-in-the-page:
  html: |
    <p class="target">Orders</p><button data-testid="b" onclick="setTimeout(() => Object.assign(document.createElement('a'), { download: 'Orders (1).csv', href: window.URL.createObjectURL(new Blob(['né,7'])) }).click(), 4000)">Export</button>
  steps: [{ action: download, testid: b, name: "orders (?).csv", contains: né }, { action: screenshot }]

download-of-a-spreadsheet:
  html: <p class="target">Orders</p><a data-testid="b" href="/orders.xlsx">Export</a>
  steps: [{ action: download, testid: b, contains: R&D }, { action: screenshot }]

no-download:
  html: <button data-testid="b">Export</button>
  steps: [{ action: download, testid: b, timeout: 500 }]
  fails: DOWNLOAD_FAILED.*no download began

download-of-another-name:
  html: <a data-testid="b" href="/status/200/report.csv">Export</a>
  steps: [{ action: download, testid: b, name: "*.pdf" }]
  fails: EXPECT_FAILED.*report.csv

download-without-the-text:
  html: <a data-testid="b" href="/status/200/report.csv">Export</a>
  steps: [{ action: download, testid: b, contains: balance }]
  fails: EXPECT_FAILED.*does not contain

copied-link:
  html: <p class="target">Share</p><input autofocus onpaste="document.body.remove()"><button data-testid="b" onclick="navigator.clipboard.writeText('https://example.com/s/1')">Copy</button>
  steps: [{ action: click, testid: b }, { action: expect, clipboard: /s/1 }, { action: screenshot }]

nothing-copied:
  html: <button data-testid="b">Copy</button>
  steps: [{ action: click, testid: b }, { action: expect, clipboard: /s/1 }]
  fails: EXPECT_FAILED.*clipboard is empty

dialog-text:
  html: <button data-testid="b" onclick="confirm('Delete 3 files?') && done()">Delete</button>
  steps: [{ action: click, testid: b, dialog: accept }, { action: expect, dialogText: 3 files }, { action: screenshot }]

dialog-text-of-an-earlier-step:
  html: <button data-testid="b" onclick="alert('Saved')">Save</button><button data-testid="c">Send</button>
  steps: [{ action: click, testid: b, dialog: accept }, { action: click, testid: c }, { action: expect, dialogText: Saved }]
  fails: EXPECT_FAILED.*no native dialog

other-dialog-text:
  html: <button data-testid="b" onclick="alert('Could not save')">Save</button>
  steps: [{ action: click, testid: b, dialog: accept }, { action: expect, dialogText: Saved }]
  fails: EXPECT_FAILED.*Could not save

answer-without-a-prompt:
  html: <button data-testid="b" onclick="confirm('Sure?')">New</button>
  steps: [{ action: click, testid: b, dialog: accept, answer: Invoices }]
  fails: DIALOG_MISSING.*no prompt

secret-answer:
  html: <button data-testid="b" onclick="prompt('PIN') == 'JBSWY3DP' + 'EHPK3PXP' && done()">Unlock</button>
  steps: [{ action: click, testid: b, dialog: accept, answer: "${OTP_SEED}" }, { action: screenshot }]
  absent: JBSWY3DPEHPK3PXP

remembered-in-targets-and-addresses:
  html: |
    <input data-testid="v" aria-label="Name" value='R&D "7" #1'><button data-name='R&D "7" #1'>Open R&D "7" #1</button>
    <script>new URLSearchParams(location.search).get("q") == 'R&D "7" #1' && addEventListener("load", () => done())</script>
  steps:
    - { action: remember, testid: v, as: name }
    - { action: click, target: { role: button, name: "Open ${var:name}" } }
    - { action: expect, target: { css: '[data-name="${var:name}"]' }, text: "${var:name}" }
    - { action: goto, url: "/remembered-in-targets-and-addresses.html?q=${var:name}" }
    - { action: expect, url: "q=${var:name}" }
    - { action: screenshot }

nothing-to-remember:
  html: <p data-testid="v">No order was placed.</p>
  steps: [{ action: remember, testid: v, pattern: 'A-\d+', as: order }]
  fails: EXPECT_FAILED.*No order was placed

set-up-that-is-refused:
  html: <p class="target">Shelves</p>
  apart: true
  chapter: { given: [{ request: POST /nowhere }] }
  steps: [{ action: screenshot }]
  fails: GIVEN_FAILED.*404

wide-table-in-a-narrow-card:
  html: |
    <div style="max-width:400px;margin:auto;overflow:hidden"><div data-testid="t" style="overflow-x:auto"><table style="width:1100px"><tr><td style="width:900px">Rent<td class="target">4,100</table></div></div>
  steps: [{ action: screenshot, clip: { testid: t } }]
  pixels: 5000

virtual-columns:
  html: &grid |
    <div id="g" role="grid" data-testid="g" style="overflow-x:auto;height:70px"><div id="row" role="row" style="width:2000px;height:50px;position:relative"></div></div>
    <script>const draw = () => { row.innerHTML = Array.from({ length: 20 }, (_, n) => n * 100 + 100 > g.scrollLeft && n * 100 < g.scrollLeft + g.clientWidth
      ? `<div role="gridcell" style="position:absolute;left:${n * 100}px;width:100px;height:50px;${n == 19 ? "background:#00c8a0" : ""}">Week ${n}</div>` : "").join("") };
      g.onscroll = draw; new ResizeObserver(draw).observe(g)</script>
  steps: [{ action: screenshot, clip: { testid: g } }]

scroll-to-a-virtual-column:
  html: *grid
  steps: [{ action: scroll, target: { text: Week 19 }, in: { testid: g } }, { action: screenshot }]

phone-at-its-own-size:
  manual: { device: Pixel 7, screen: {} }
  html: |
    <meta name="viewport" content="width=device-width"><select data-testid="l"><option>A<option>B</select> <label><input type="checkbox" data-testid="c">On</label>
    <button data-testid="b" onclick="event.pointerType == 'touch' && innerWidth == 412 && navigator.userAgentData.mobile && screen.orientation.type.startsWith('portrait') && done()">Menu</button>
  steps:
    - { action: select, testid: l, option: B }
    - { action: check, testid: c }
    - { action: click, testid: b }
    - { action: screenshot, clip: { css: "#ok", padding: 30 }, annotate: [{ target: { css: "#ok" } }] }
  says: Tap
  ring: true

granted-before-it-is-asked:
  manual: { permissions: [notifications], geolocation: { latitude: 1, longitude: 2 } }
  html: <script>navigator.geolocation.watchPosition(({ coords }) => coords.longitude == 2 && Notification.permission == "granted" && done())</script><h1>Nearby</h1>
  steps: [{ action: screenshot }]

certificate-that-is-not-accepted:
  https: true
  apart: true
  html: <h1>Router</h1>
  steps: [{ action: screenshot }]
  fails: HTTP_ERROR.*ignoreHTTPSErrors

code-is-not-used-twice:
  html: <input aria-label="First" id="a" data-testid="a"><input aria-label="Second" data-testid="b" oninput="/^\d{8}$/.test(value) && value != a.value && done()">
  steps:
    - { action: fill, testid: a, text: "${totp:OTP_ADDRESS}" }
    - { action: fill, testid: b, text: "${totp:OTP_ADDRESS}" }
    - { action: screenshot }

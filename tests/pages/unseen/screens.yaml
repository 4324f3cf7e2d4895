# Ordinary pages, written without a look at the source. ../hard/cases.yaml explains the keys.

cell-under-frozen-panes:
  trap: None. The way back to a cell leads under a frozen heading row and a frozen first column.
  html: |
    <style>td,th{min-width:110px;height:40px;background:#fff}th{position:sticky;top:0;background:#dde;z-index:2}td:first-child{position:sticky;left:0;min-width:300px;background:#eef}</style>
    <main><h1>Budget</h1><div style="overflow:auto;width:620px;height:380px"><table id="t" cellspacing="0"></table></div></main>
    <script>const cells = (draw) => Array.from({ length: 14 }, (_, column) => draw(column)).join("");
    t.innerHTML = `<tr>${cells((column) => `<th>M${column}`)}` + Array.from({ length: 40 }, (_, row) => `<tr>${cells((column) => `<td data-testid="c${row}-${column}" ${row === 12 && column === 4 ? 'style="background:#00c8a0"' : ""}>${row * column}`)}`).join("");</script>
  steps: [{ action: click, testid: c39-13 }, { action: screenshot, annotate: [{ testid: c12-4 }] }]
  ring: true
  pixels: 4000

slide-not-reached:
  trap: The third slide is reached with Next only. Scrolling the track would show it under "1 of 3".
  html: |
    <main><h1>Welcome</h1><div style="overflow:hidden;width:500px"><div style="display:flex;width:1500px">
    <section style="width:500px;height:200px">Invite</section><section style="width:500px">Plan</section><section style="width:500px"><button class="target" data-testid="finish">Finish</button></section></div></div>
    <p>1 of 3 <button>Next</button></main>
  steps: [{ action: click, testid: finish, timeout: 3000 }, { action: screenshot }]
  fails: true

shell-with-a-scrolling-pane:
  trap: The window never scrolls. The content does, in a pane beside the navigation.
  html: |
    <div style="display:grid;grid-template:56px 1fr/180px 1fr;height:100vh;overflow:hidden"><header style="grid-column:1/3;background:#dde">Console</header><nav style="background:#eef">Settings</nav>
    <main style="overflow-y:auto;min-height:0"><h1>Settings</h1><div style="height:1200px">General</div><button class="target">Delete project</button></main></div>
  steps: [{ action: screenshot, fullPage: true }]
  height: 1300

browser-check-by-hints:
  trap: The app asks the client hints, in script and on the server, whether the browser is supported.
  html: |
    <main><h1>Calls</h1><p id="p"></p></main>
    <script>Promise.all([navigator.userAgentData.getHighEntropyValues(["fullVersionList"]), fetch("/api/browser").then((answer) => answer.text())]).then((seen) => {
      const known = !/headless/i.test(JSON.stringify([seen, navigator.appVersion])) && seen[0].brands.some(({ brand }) => /Chrom/.test(brand));
      p.className = known ? "target" : "secret"; p.textContent = known ? "Ready to call" : "This browser is not supported"; });</script>
  steps: [{ action: screenshot }]

long-dialog-over-a-locked-page:
  trap: None. The page is locked, the dialog scrolls, and its buttons stick to its lower edge.
  html: |
    <body style="overflow:hidden"><main style="height:2000px"><h1>Members</h1></main><div style="position:fixed;inset:0;background:#0006"></div>
    <div role="dialog" aria-label="Permissions" style="position:fixed;inset:60px 180px;background:#fff;overflow:auto"><h2 style="position:sticky;top:0;margin:0;padding:16px;background:#eee">Permissions</h2>
    <div style="height:370px"></div><label class="target" data-testid="billing" style="display:block;width:140px;margin-left:40px"><input type="checkbox"> Billing</label><div style="height:400px"></div>
    <footer style="position:sticky;bottom:0;padding:24px;background:#eee"><button>Save</button></footer></div>
  steps: [{ action: screenshot, annotate: [{ testid: billing }] }]
  ring: true
  pixels: 6000

app-ignores-the-language:
  trap: The app copies the browser's language to `lang` and formats a date by it, but all its words stay English.
  manual: { locales: [en, de] }
  html: |
    <main><h1>Your recent orders</h1><p>Choose an order to see where it is and when it will arrive.</p><p id="p"></p><button class="target" data-testid="all">Show all orders</button></main>
    <script>document.documentElement.lang = navigator.language; p.textContent = new Date(2026, 2, 4).toLocaleDateString();</script>
  steps: [{ action: click, testid: all }, { action: screenshot }]
  warns: '\bde\b|German'

# Ordinary pages, written without a look at the source. ../hard/cases.yaml explains the keys.

autosave-refused:
  trap: The page says Saved at once. The save goes out 800 ms after the last key, and answers 422.
  chapter: { writes: [{ request: PATCH /api/note }] }
  html: |
    <main><h1>Note</h1><label>Title <input id="t" data-testid="title"></label><p id="ok" class="target" hidden>Saved</p></main>
    <script>let timer; t.oninput = () => { ok.hidden = false; clearTimeout(timer); timer = setTimeout(() => fetch("/api/note", { method: "PATCH", body: t.value }), 800); };</script>
  steps: [{ action: fill, testid: title, text: Minutes }, { action: screenshot }]
  fails: "422"

form-posts-and-redirects:
  trap: None. A form without script answers 303.
  chapter: { writes: [{ request: POST /contacts, count: 1 }] }
  html: |
    <main><h1>New contact</h1><form method="post" action="/contacts"><label>Company <input name="company" data-testid="company"></label> <button data-testid="add">Add</button></form></main>
  steps: [{ action: fill, testid: company, text: Acme }, { action: click, testid: add }, { action: screenshot }]

empty-state-hides-an-outage:
  trap: The feed answers 502 to an XMLHttpRequest in a frame, which shows its empty state.
  html: |
    <main><h1 class="target">Home</h1><iframe title="Activity" srcdoc="<p id=p></p><script>const x = new XMLHttpRequest(); x.open('GET', '/api/down'); x.onloadend = () => { p.textContent = 'No activity yet'; }; x.send();</script>"></iframe></main>
  steps: [{ action: screenshot }]
  fails: "502"

optional-things-are-missing:
  trap: None. There are no custom settings, nobody is signed in, and initials stand in for a missing avatar.
  html: |
    <link rel="stylesheet" href="/custom.css"><main><h1>Forum</h1>
    <div style="position:relative;width:48px;height:48px;background:#ccd;text-align:center;line-height:48px">AB<img src="/avatars/7.png" alt="" style="position:absolute;inset:0;width:48px;height:48px" onerror="this.style.display='none'"></div>
    <p id="ok" class="target" hidden>Welcome, guest</p></main>
    <script>Promise.all([fetch("/config.local.json"), fetch("/api/me")]).then(() => { ok.hidden = false; });</script>
  steps: [{ action: screenshot }]
  warns: custom.css answered 404

old-rows-while-loading:
  trap: None. Last month's figures stay, with no spinner, through two requests of three seconds each.
  html: |
    <main><h1>Sales</h1><button id="b" data-testid="next">Next month</button><p id="p" class="secret">March: 410</p></main>
    <script>b.onclick = async () => { await fetch("/api/slow?ms=3000"); await fetch("/api/slow?ms=3001"); p.className = "target"; p.textContent = "April: 520"; };</script>
  steps: [{ action: click, testid: next }, { action: screenshot }]

first-event-comes-late:
  trap: None. The event stream opens at once with a comment, and its first event takes two seconds.
  html: |
    <main><h1>Devices</h1><p id="p" class="secret">0 online</p></main>
    <script>new EventSource("/api/events").addEventListener("state", ({ data }) => { p.className = "target"; p.textContent = `${data} online`; });</script>
  steps: [{ action: screenshot }]

grey-bars-for-ever:
  trap: The placeholders have utility classes only, and the answer that would end them has another shape.
  html: |
    <style>@keyframes pulse{50%{opacity:.5}}.animate-pulse{animation:pulse 2s infinite}.h-4{height:16px;margin:12px 0}.bg-muted{background:#e5e7eb}.rounded{border-radius:6px}</style>
    <main><h1 class="target">Customers</h1><div id="list"><div class="animate-pulse h-4 bg-muted rounded"></div><div class="animate-pulse h-4 bg-muted rounded"></div><div class="animate-pulse h-4 bg-muted rounded"></div></div></main>
    <script>fetch("/api/list").then((answer) => answer.json()).then(({ items }) => { if (items) list.replaceChildren(); });</script>
  steps: [{ action: screenshot, timeout: 3000 }]
  fails: true

busy-looking-but-ready:
  trap: None. A pulsing live dot, a storage gauge, a running job's striped bar and a place called Loading dock.
  html: |
    <style>@keyframes pulse{50%{opacity:.4}}@keyframes stripes{to{background-position:40px 0}}.animate-pulse{animation:pulse 2s infinite}</style>
    <main><h1>Cameras</h1><p><span class="animate-pulse" style="display:inline-block;width:10px;height:10px;border-radius:50%;background:green"></span> Live</p>
    <ul><li>Gate<li class="target">Loading dock</ul><p>Storage <progress value="62" max="100"></progress></p>
    <div role="progressbar" aria-label="Archive" aria-valuenow="40" style="background:#eee"><div class="progress-bar-animated" style="width:40%;height:16px;background:repeating-linear-gradient(45deg,#58f 0 10px,#7af 10px 20px);animation:stripes 1s linear infinite"></div></div></main>
  steps: [{ action: screenshot }]

toolbar-sprite-missing:
  trap: The buttons' icons come from a background image that answers 404, so the buttons are blank.
  html: |
    <style>.icon{width:32px;height:32px;border:1px solid #888;background:url(/img/sprite.png)}</style>
    <main><h1 class="target">Editor</h1><button class="icon" aria-label="Bold"></button> <button class="icon" aria-label="Italic" style="background-position:-32px 0"></button></main>
  steps: [{ action: screenshot }]
  fails: sprite

name-taken-on-purpose:
  trap: None. The chapter shows the 409 that it declares, and the app logs it to the console.
  chapter: { writes: [{ request: POST /api/teams, status: 409 }] }
  html: |
    <main><h1>New team</h1><label>Name <input data-testid="name"></label> <button id="b" data-testid="create">Create</button><p id="ok" role="alert" class="target" hidden>That name is taken.</p></main>
    <script>b.onclick = async () => { const answer = await fetch("/api/teams", { method: "POST" }); console.error(new Error(`Request failed with ${answer.status}`)); ok.hidden = false; };</script>
  steps: [{ action: fill, testid: name, text: Sales }, { action: click, testid: create }, { action: screenshot }]

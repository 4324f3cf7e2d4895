# Cases as in seeing.yaml. The environment has TOKEN=t0k/en&Val-9917 and CITY=Lisbon.

echoed-variable:
  html: |
    <main><input data-testid="q" oninput="echo.textContent=this.value.toUpperCase();b.textContent='Use '+this.value;document.title=this.value;location.hash='/'+encodeURIComponent(this.value)" style="color:#ffff00">
    <input data-testid="city"><p>You typed <span id="echo" class="secret"></span></p><button id="b" data-testid="b" style="color:#ffff00;font:bold 4px/4 serif"></button><p class="target">Page</p></main>
  steps:
    - { action: fill, testid: q, text: "${TOKEN}" }
    - { action: fill, testid: city, text: "${plain:CITY}" }
    - { action: click, testid: b }
    - { action: screenshot }
  absent: [Val-9917, VAL-9917]
  says: Lisbon
  probe: { after: "fill:q=${TOKEN}", lists: [q, b] }

revealed-password:
  html: <main><input id="p" type="password" data-testid="p"><button class="target" data-testid="show" onclick="p.type='text';p.className='secret'">Show</button></main>
  steps: [{ action: fill, testid: p, text: hunter2-demo }, { action: click, testid: show }, { action: screenshot }]
  absent: hunter2-demo

password-in-a-failure:
  html: <main><input type="password" data-testid="p" value="stored-pw-81"><p>Your password is stored-pw-81</p></main>
  steps: [{ action: fill, testid: password, text: typed-pw-42 }]
  fails: TARGET_NOT_FOUND
  absent: [stored-pw-81, typed-pw-42]

copy-of-a-redacted-element:
  html: |
    <main><p class="secret" data-testid="mail">mina@example.test</p><p>Sent to <b style="color:#ffff00">mina@example.test</b> today</p>
    <p style="color:#ffff00;font:bold 30px serif">.<b style="color:#000">Also</b>mina@example.test</p><svg width="300" height="40"><text y="30" fill="#ffff00" font-size="30">mina@example.test</text></svg>
    <iframe srcdoc="<h1 style='color:#ffff00'>mina@example.test"></iframe><div id="host"></div><button class="target" data-testid="next">Mail mina@example.test</button></main>
    <script>host.attachShadow({mode:'closed'}).innerHTML='<h1 style="color:#ffff00">mina@example.test';document.querySelector('p[style]').firstChild.remove()</script>
  steps:
    - { action: screenshot }
    - { action: click, testid: next }
    - { action: screenshot, redact: [{ testid: mail }], annotate: [{ testid: next }] }
    - { action: screenshot }
  every: true
  absent: mina@example.test

stubborn-styles:
  html: |
    <style>.a{color:#ffff00!important;-webkit-text-fill-color:#ffff00!important;text-shadow:0 40px #ff00ff;transition:all 5s}.a::after{content:'x';background:#ff00ff}
    .a i{position:absolute;left:400px;background:#ff00ff;visibility:visible!important}</style>
    <main><h1 class="a" data-testid="s" style="background:#ff00ff!important">4471 <i>0099</i></h1><h1 data-testid="s" style="width:20px;white-space:nowrap;color:#ffff00">Runs over</h1>
    <img data-testid="s" width="80" height="40" src="data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg'%3E%3Crect width='999' height='999' fill='%23f0f'/%3E%3C/svg%3E">
    <iframe data-testid="s" srcdoc="<body bgcolor=#ff00ff>"></iframe><svg data-testid="s" width="40" height="40"><rect width="40" height="40" fill="#f0f"/></svg><p class="target">Page</p></main>
  steps: [{ action: screenshot, redact: [{ testid: s }] }]

secret-drawn-by-a-layer:
  html: |
    <style>@layer utilities { .code::after { content: attr(data-code) !important; color: #ffff00 !important; -webkit-text-fill-color: #ffff00 !important; font: bold 40px sans-serif } }</style>
    <main><p class="code" data-code="ACC-90210"></p><p class="target">Page</p></main>
  steps: [{ action: screenshot, redact: [{ pattern: 'ACC-\d+' }] }]

secret-replaced-under-a-layer:
  html: |
    <style>@layer utilities { .code::after { content: attr(data-code) !important; font: bold 40px sans-serif } .code[data-code^=ACC]::after { color: #ffff00 } }</style>
    <main><p class="code" data-code="ACC-90210"></p><p class="target">Page</p></main>
  steps: [{ action: screenshot, redact: [{ pattern: 'ACC-\d+', replace: " " }] }]

secret-behind-a-dialog:
  html: <main><h1 class="secret" data-testid="s">ACC-90210</h1></main><style>::backdrop{background:none}</style><dialog id="d"><p class="target">Hello</p></dialog><script>d.showModal()</script>
  steps: [{ action: screenshot, redact: [{ testid: s }] }]
  absent: ACC-90210

replaced-text:
  html: |
    <main><h1 data-testid="who" id="who">Mina <i style="color:#ffff00">Okafor</i></h1><h1>Card <span style="color:#000">4111-2222</span></h1><input data-testid="f" value="id-7781-x">
    <button data-testid="b" onclick="if(who.textContent=='Mina Okafor'&&document.querySelector('input').value=='id-7781-x')this.className='target'">Go</button></main>
  steps:
    - action: screenshot
      redact: [{ testid: who, replace: A. User }, { pattern: '\d{4}-\d{4}', replace: 0000-0000 }, { testid: f, replace: id }]
    - { action: click, testid: b }
    - { action: screenshot }
  every: true
  absent: [Okafor, 4111-2222, id-7781-x]

blurred:
  html: <main><b data-testid="s" style="color:#ffff00">Some name</b><p class="target" style="margin-top:60px">Page</p></main>
  steps: [{ action: screenshot, redact: [{ testid: s, style: blur }] }]

redrawn-in-real-time:
  html: |
    <main><p class="target">Meter</p><div id="box"></div></main>
    <script>new Worker(URL.createObjectURL(new Blob(['setInterval(()=>postMessage(1),5)']))).onmessage=()=>box.innerHTML='<h1 class="secret" data-testid="s">PIN-5521</h1>'</script>
  steps: [{ action: screenshot, redact: [{ testid: s }] }]
  absent: PIN-5521

renamed-secret:
  html: <main><p class="secret" data-testid="api-token">TOK-118822</p></main>
  steps: [{ action: screenshot, redact: [{ testid: api-key }] }]
  fails: REDACT_NO_MATCH
  absent: TOK-118822

value-not-on-screen:
  html: <main><p>Nothing here</p></main>
  steps: [{ action: screenshot, redact: [{ value: OLD-VALUE-77 }] }]
  fails: REDACT_NO_MATCH
  absent: OLD-VALUE-77

known-too-late:
  html: <main><p>Welcome, ACC-55510</p><button data-testid="open" onclick="this.outerHTML='<p data-testid=acc>ACC-55510</p>'">Open</button></main>
  steps: [{ action: screenshot }, { action: click, testid: open }, { action: screenshot, redact: [{ testid: acc }] }]
  fails: SECRET_VISIBLE.*later step
  absent: ACC-55510

shaped-like-a-key:
  html: <main><p class="target">Done</p><code id="c"></code></main><script>c.textContent='a1B2'.repeat(9)</script>
  steps: [{ action: screenshot }]
  warns: SECRET_SUSPECTED

standing-rule:
  manual: { redact: [{ testid: user }, { testid: elsewhere, optional: true }, { pattern: 'INV-\d+' }] }
  html: <main><button class="secret" data-testid="user">Mina Okafor</button><p class="secret">INV-20931</p><p class="target">Page</p></main>
  steps: [{ action: click, testid: user }, { action: screenshot }]
  absent: [Okafor, INV-20931]
  probe: { lists: [user] }

selected-secret:
  html: <style>::selection{color:#ffff00}</style><main><h1 id="h">Key SEL-40417</h1><p class="target">Page</p></main><script>getSelection().setBaseAndExtent(h.firstChild,4,h.firstChild,13)</script>
  steps: [{ action: screenshot, redact: [{ value: SEL-40417 }] }]

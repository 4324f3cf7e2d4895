# The app's failure is the chapter's failure. Cases as in ../hard/cases.yaml. /answer/CODE answers with that status.

count-up:
  steps: [{ action: click, testid: show }, { action: screenshot }]

count-up-eased-at-load:
  html: |
    <main><p role="status" data-testid="n" id="n">0</p></main>
    <script>let i=0;const t=setInterval(()=>{const k=++i/120;n.innerHTML='<b>'+Math.round(40*(1-(1-k)**3))+'</b> open';if(k==1)clearInterval(t);if(n.textContent=='40 open')n.className='target'},30)</script>
  steps: [{ action: screenshot, annotate: [{ testid: n }] }]
  ring: true

countdown-is-not-run-out:
  html: |
    <main><button data-testid="go" onclick="const t0=Date.now();(function f(){const s=8-Math.floor((Date.now()-t0)/1000);n.textContent='Resend in '+s+' s';n.className=s>4?'target':'secret';requestAnimationFrame(f)})()">Send</button><p id="n"></p></main>
  steps: [{ action: click, testid: go }, { action: screenshot }]

live-reading-keeps-the-toast:
  html: |
    <main><button data-testid="go" onclick="t.hidden=false;setTimeout(()=>t.hidden=true,1500)">Save</button><p id="n">0</p><p id="t" role="alert" class="target" hidden>Saved</p></main>
    <script>let i=0;setInterval(()=>n.textContent=50+(i++%2)*7+' rpm',100)</script>
  steps: [{ action: click, testid: go }, { action: screenshot }]

broken-font-and-image:
  steps: [{ action: screenshot }]
  fails: IMAGE_BROKEN.*/missing.png

broken-background:
  html: <main><div style="height:90px;background:url(/banner.png)"></div><p>Shop</p></main>
  steps: [{ action: screenshot }]
  fails: IMAGE_BROKEN.*/banner.png

broken-image-elsewhere:
  html: |
    <main><p class="target">Shop</p><img src="/pixel.gif" width="1" height="1"><img src="/a.png" hidden><img width="40" height="40">
    <img src="/b.png" width="40" height="40" onerror="this.replaceWith('AB')"><img data-testid="ad" src="/c.png" width="40" height="40">
    <div style="height:900px"></div><img src="/d.png" width="40" height="40"></main>
  steps: [{ action: screenshot, hide: [{ testid: ad }] }]

broken-image-on-purpose:
  html: <main><p class="target">No preview</p><img src="/a.png" width="40" height="40"></main>
  steps: [{ action: screenshot, allow: [IMAGE_BROKEN] }]

icon-font-by-name:
  html: <style>@font-face{font-family:Shapes;src:url(/shapes.woff2)}i{font:24px Shapes}</style><main><i>delete</i> Delete</main>
  steps: [{ action: screenshot }]
  fails: ICONS_MISSING.*Shapes

icon-font-by-code:
  html: <style>@font-face{font-family:Kit;src:url(/kit.woff2)}.bin::before{font-family:Kit;content:"\f1f8"}</style><main><span class="bin"></span> Delete</main>
  steps: [{ action: screenshot }]
  fails: ICONS_MISSING.*Kit

icon-sheet-lost:
  html: <link rel="stylesheet" href="/fonts.css"><main><span class="material-icons">settings</span> Settings</main>
  steps: [{ action: screenshot }]
  fails: ICONS_MISSING.*Material
  warns: LOAD_FAILED.*fonts.css

icon-classes-lost:
  html: <link rel="stylesheet" href="/font-awesome.css"><main><button><i class="fa fa-trash"></i></button> Delete</main>
  steps: [{ action: screenshot }]
  fails: ICONS_MISSING.*font-awesome
  warns: LOAD_FAILED.*font-awesome.css

text-font-falls-back:
  html: <style>@font-face{font-family:Brand;src:url(/brand.woff2)}body{font-family:Brand,sans-serif}</style><main><p class="target">Words, <i>emphasis</i> and <span class="icon-label">save</span></p></main>
  steps: [{ action: screenshot }]

write-refused:
  html: &saving <main><button data-testid="save" onclick="fetch('/answer/409',{method:'POST'}).then(()=>p.className='target')">Save</button><p id="p">Result</p></main>
  chapter: { writes: [{ request: POST /answer/* }] }
  steps: &save [{ action: click, testid: save }, { action: screenshot }]
  fails: WRITE_FAILED.*POST /answer/409 answered 409

write-refused-on-purpose:
  html: *saving
  chapter: { writes: [{ request: POST /answer/*, status: 409 }] }
  steps: *save

write-refused-and-allowed:
  html: *saving
  chapter: { writes: [{ request: POST /answer/* }] }
  steps: [{ action: click, testid: save, allow: [WRITE_FAILED] }, { action: screenshot }]

allowed-for-one-action-only:
  html: *saving
  chapter: { writes: [{ request: POST /answer/* }] }
  steps: [{ action: click, testid: save, allow: [WRITE_FAILED] }, { action: click, testid: save }, { action: screenshot }]
  fails: WRITE_FAILED

write-refused-by-a-mock:
  html: *saving
  chapter: { mocks: [{ request: POST /answer/*, status: 500, json: {} }] }
  steps: *save

write-not-refused-after-all:
  html: <main><button data-testid="save" onclick="fetch('/answer/201',{method:'POST'})">Save</button></main>
  chapter: { writes: [{ request: POST /answer/*, status: 409 }] }
  steps: *save
  fails: WRITE_MISSING.*to answer 409, and it answered 201

refused-then-taken:
  html: |
    <main><button data-testid="save" onclick="fetch('/answer/'+codes.shift(),{method:'POST'}).then(r=>p.className=r.ok?'target':'')">Save</button><p id="p">Result</p></main><script>const codes=[422,201]</script>
  chapter:
    writes: [{ request: POST /answer/*, status: 422, count: 1 }, { request: POST /answer/*, status: 201, count: 1 }]
  steps: [{ action: click, testid: save }, { action: click, testid: save }, { action: screenshot }]

form-refused-on-purpose:
  html: <main><form method="post" action="/answer/409"><button data-testid="save">Save</button></form></main>
  chapter: { writes: [{ request: POST /answer/*, status: 409 }] }
  steps: *save

late-write-refused:
  html: <main><button data-testid="save" onclick="setTimeout(()=>fetch('/answer/500',{method:'PUT'}),5000)">Save</button></main>
  chapter: { writes: [{ request: PUT /answer/* }] }
  steps: *save
  fails: WRITE_FAILED.*500

load-fails:
  html: &failing <main><p class="target">No orders</p></main><script>fetch('/answer/503')</script>
  steps: [{ action: screenshot }]
  fails: LOAD_FAILED.*GET /answer/503 answered 503

load-fails-on-purpose:
  html: *failing
  steps: [{ action: screenshot, allow: [LOAD_FAILED] }]

load-fails-behind-a-missing-target:
  html: <main><h1>Orders</h1></main><script>setTimeout(()=>fetch('/answer/500'),4000)</script>
  steps: [{ action: click, testid: first-order }]
  fails: LOAD_FAILED

query-fails:
  html: <main><p>No orders</p></main><script>fetch('/answer/500',{method:'POST',body:JSON.stringify({query:'{ orders { id } }'})})</script>
  steps: [{ action: screenshot }]
  fails: LOAD_FAILED.*POST

optional-request:
  html: <main><p class="target">Orders</p></main><script>fetch('/flags/beta');setTimeout(()=>window.tracker.start())</script>
  steps: [{ action: screenshot }]
  same: true

error-page-on-purpose:
  html: <main><a data-testid="old" href="/answer/410">Old report</a></main>
  steps: [{ action: click, testid: old, allow: [HTTP_ERROR] }, { action: screenshot }]

skeleton-without-end:
  html: <style>@keyframes pulse{50%{opacity:.5}}.row{height:16px;background:#ddd;animation:pulse 2s infinite}</style><main><h1>Orders</h1><div class="row"></div></main>
  steps: [{ action: screenshot }]
  fails: PAGE_BUSY.*row

skeleton-on-purpose:
  html: <main><h1>Orders</h1><div class="skeleton target" style="height:16px"></div></main>
  steps: [{ action: screenshot, allow: [PAGE_BUSY] }]

only-looks-busy:
  html: <style>@keyframes pulse{50%{opacity:.5}}.dot{width:10px;height:10px;background:#999;animation:pulse 2s infinite}</style><main><div class="dot"></div><p class="target">Marketing plan for the n…</p></main>
  steps: [{ action: screenshot }]
  warns: PAGE_BUSY.*may still be loading

still-icons-and-bars-are-not-busy:
  html: |
    <main><p class="target">Tasks</p><svg class="icon-loader" width="16" height="16"><circle cx="8" cy="8" r="6"/></svg>
    <div role="progressbar" style="height:8px;background:#eee"><div style="width:60%;height:8px;background:#333"></div></div>
    <div class="spinner-slot" style="height:30px"></div><div class="ui-skeleton"><p>Loaded long ago</p></div></main>
  steps: [{ action: screenshot }]
  warns: PAGE_BUSY.*may still be loading

spinner-without-end:
  html: <style>@keyframes turn{to{rotate:1turn}}.icon-loader{animation:turn 1s infinite}</style><main><h1>Tasks</h1><svg class="icon-loader" width="16" height="16"><circle cx="8" cy="8" r="6"/></svg></main>
  steps: [{ action: screenshot }]
  fails: PAGE_BUSY

slow-answer-named-like-a-poll:
  html: <main><p id="p" class="secret">None</p></main><script>fetch('/slow/polls').then(()=>p.className='target')</script>
  steps: [{ action: screenshot }]

slow-image:
  html: <main><h1>Photo</h1><div style="width:80px;height:80px;background:url(/slow/green.svg)"></div></main>
  steps: [{ action: screenshot }]

slow-first-message:
  html: <main><p id="p" class="secret">None</p></main><script>new EventSource('/events').addEventListener('orders',()=>p.className='target')</script>
  steps: [{ action: screenshot }]

streamed-answer:
  html: |
    <main><p id="p" class="secret">…</p></main>
    <script>fetch('/stream').then(async r=>{const pieces=r.body.pipeThrough(new TextDecoderStream()).getReader();while(!(await pieces.read()).done);p.className='target'})</script>
  steps: [{ action: screenshot }]

comes-to-rest:
  html: |
    <main><p id="p" class="secret">0</p></main>
    <script>new Worker(URL.createObjectURL(new Blob(['let n=0;const t=setInterval(()=>{postMessage(++n);if(n==100)clearInterval(t)},25)']))).onmessage=e=>{p.textContent='x'.repeat(e.data%50);if(e.data==100)p.className='target'}</script>
  steps: [{ action: screenshot }]

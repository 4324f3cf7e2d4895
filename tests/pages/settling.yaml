# Cases as in seeing.yaml.

slow-answer:
  html: <main><p id="p" class="secret">…</p></main><script>fetch('/slow').then(r=>r.text()).then(t=>{p.className='target';p.textContent=t})</script>
  steps: [{ action: screenshot }]

# As React draws a lazy route: its module changes nothing at once, and sets a timer.
slow-module:
  html: <main><button data-testid="open" onclick="p.hidden=false;fetch('/news').then(()=>import('/route.js'))">Open</button><p id="p" class="secret" hidden style="height:40px"></p></main>
  steps: [{ action: click, testid: open }, { action: screenshot }]

# The browser is still compiling the module when its request ends.
large-module:
  html: <main><button data-testid="open" onclick="p.hidden=false;fetch('/news').then(()=>import('/large.js'))">Open</button><p id="p" class="secret" hidden style="height:40px"></p></main>
  steps: [{ action: click, testid: open }, { action: screenshot }]

unmarked-skeleton:
  html: <main><button data-testid="open" onclick="p.hidden=false;setTimeout(()=>p.className='target',900)">Open</button><p id="p" class="secret" hidden style="height:40px"></p></main>
  steps: [{ action: click, testid: open }, { action: screenshot }]

long-skeleton:
  html: <main><h1>List</h1><p id="p" class="secret skeleton" style="height:40px"></p></main><script>setTimeout(()=>p.className='target',5000)</script>
  steps: [{ action: screenshot }]

says-loading:
  html: <main><button data-testid="go" onclick="p.textContent='Loading…';p.className='secret';setTimeout(()=>{p.textContent='Done';p.className='target'},2500)">Go</button><p id="p" role="status"></p></main>
  steps: [{ action: click, testid: go }, { action: screenshot }]

busy-for-ever:
  html: <main><p class="target" aria-busy="true" data-testid="feed">Feed</p></main>
  steps: [{ action: screenshot }]
  fails: PAGE_BUSY.*feed

spinner-on-purpose:
  html: <main><button data-testid="go" onclick="p.hidden=false;setTimeout(()=>p.remove(),900)">Go</button><p id="p" class="target" role="progressbar" data-testid="spin" hidden>Working</p></main>
  steps: [{ action: click, testid: go }, { action: screenshot, annotate: [{ testid: spin }] }]
  ring: true

scripted-fade:
  html: |
    <main><button data-testid="open" onclick="const t0=performance.now();(function f(){const k=Math.min(1,(performance.now()-t0)/700);d.style.opacity=k;if(k<1)requestAnimationFrame(f)})()">Open</button>
    <div id="d" class="target" role="dialog" data-testid="d" style="opacity:0;position:fixed;top:200px;left:200px">Dialog</div></main>
  steps: [{ action: click, testid: open }, { action: screenshot, annotate: [{ testid: d }] }]
  ring: true

slow-transition:
  html: <main><button data-testid="open" onclick="d.style.translate=0">Open</button><p id="d" class="target" data-testid="d" style="width:200px;translate:500px;transition:2s">Drawer</p></main>
  steps: [{ action: click, testid: open }, { action: screenshot, clip: { x: 0, y: 0, width: 300, height: 200 } }]
  pixels: 8500

toast-not-named:
  html: <main><button data-testid="save" onclick="fetch('/').then(()=>{t.hidden=false;setTimeout(()=>t.hidden=true,600)})">Save</button><p id="t" class="target" hidden style="position:fixed;bottom:20px">Saved</p></main>
  steps: [{ action: click, testid: save }, { action: expect, target: { text: Saved } }, { action: screenshot }]

toast-comes-late:
  html: <main><button data-testid="save" onclick="setTimeout(()=>{t.hidden=false;setTimeout(()=>t.hidden=true,600)},3000)">Save</button><p id="t" data-testid="t" class="target" hidden>Saved</p></main>
  steps: [{ action: click, testid: save }, { action: screenshot, annotate: [{ testid: t }] }]
  ring: true

toast-with-countdown:
  html: |
    <style>@keyframes left{to{width:0}}@keyframes out{to{opacity:0}}</style>
    <main><button data-testid="save" onclick="t.hidden=false">Save</button>
    <div id="t" role="alert" class="target" hidden style="animation:out .3s 1.5s forwards">Saved<div style="height:4px;width:90px;background:#000;animation:left 1.5s" onanimationend="t.remove()"></div></div></main>
  steps: [{ action: click, testid: save }, { action: screenshot }]

label-flips-back:
  html: <main><button data-testid="copy" onclick="this.textContent='Copied';this.className='target';setTimeout(()=>{this.textContent='Copy';this.className=''},800)">Copy</button></main>
  steps: [{ action: click, testid: copy }, { action: screenshot }]

leftover-hover:
  html: |
    <style>button:hover{background:#ff00ff}</style><main><p class="target">Page</p>
    <button data-testid="b" onmouseenter="tip.hidden=false" onmouseleave="setTimeout(()=>tip.hidden=true,200)">Press</button>
    <span id="tip" role="tooltip" class="secret" hidden style="position:absolute">Tip</span><input data-testid="q" style="caret-color:#ff00ff"></main>
  steps: [{ action: click, testid: b }, { action: screenshot }, { action: fill, testid: q, text: a }, { action: screenshot }]
  every: true

menu-closes-on-leave:
  html: <main><div onmouseleave="m.hidden=true" style="position:relative"><button data-testid="b" onclick="m.hidden=false">More</button><p id="m" class="target" hidden style="position:absolute">Rename</p></div></main>
  steps: [{ action: click, testid: b }, { action: screenshot }]

menu-needs-the-pointer:
  html: <style>p{display:none}div:hover p{display:block}</style><main><div><button data-testid="b">More</button><p class="target" data-testid="m">Rename</p></div></main>
  steps: [{ action: click, testid: b }, { action: screenshot, annotate: [{ testid: m }] }]
  ring: true

wait-is-exact:
  html: <main><button data-testid="go" onclick="setTimeout(()=>p.className='target',190);setTimeout(()=>p.className='secret',400)">Go</button><p id="p">Step</p></main>
  steps: [{ action: click, testid: go }, { action: wait, ms: 200 }, { action: screenshot }]

long-poll:
  manual: { timeout: 3000 }
  html: <main><p id="p">Chat</p></main><script>fetch('/poll');setTimeout(()=>p.className='target',300)</script>
  steps: [{ action: screenshot }]

pushed-by-the-server:
  html: <main><h1>Feed</h1></main><script>new EventSource('/events').onmessage=e=>document.body.insertAdjacentHTML('beforeend','<p class="target" data-testid="p" style="margin:30px">'+e.data)</script>
  steps: [{ action: screenshot, annotate: [{ testid: p }] }]
  ring: true

stored-in-a-database:
  html: <main><p id="p" class="secret">…</p></main><script>indexedDB.open('db').onsuccess=()=>setTimeout(()=>p.className='target',50)</script>
  steps: [{ action: screenshot }]

font-never-loads:
  manual: { timeout: 3000 }
  html: <style>@font-face{font-family:Brand;src:url(/never)}p{font-family:Brand,sans-serif}</style><main><p class="target">Words</p></main>
  steps: [{ action: screenshot }]
  warns: PAGE_BUSY.*font Brand

blank-page:
  html: <div id="app"></div><script>throw new Error('no start')</script>
  steps: [{ action: screenshot }]
  fails: PAGE_BLANK

frame-shows-an-error:
  html: <main><iframe src="/broken"></iframe></main>
  steps: [{ action: screenshot }]
  fails: HTTP_ERROR.*frame.*500

waits-in-a-loop:
  html: <main><p id="p">Spin</p></main><script>for(const end=Date.now()+20;Date.now()<end;);p.className='target'</script>
  steps: [{ action: screenshot }]

reload-goes-on:
  html: |
    <main><button data-testid="again" onclick="localStorage.was=JSON.stringify([id,Date.now()]);location.reload()">Again</button><p id="p">Ids</p></main>
    <script>const id=crypto.randomUUID(),was=JSON.parse(localStorage.was??0);if(was&&was[0]!=id&&was[1]<=Date.now()&&!sessionStorage.length)p.className='target'</script>
  steps: [{ action: click, testid: again }, { action: screenshot }]

never-still:
  manual: { timeout: 3000 }
  html: |
    <main><p class="target">Meter</p><p id="n" data-testid="ticker">0</p></main>
    <script>new Worker(URL.createObjectURL(new Blob(['let n=0;setInterval(()=>postMessage(n++),30)']))).onmessage=e=>n.textContent=e.data</script>
  steps: [{ action: screenshot }]
  warns: PICTURE_UNSTEADY.*ticker.*hide

stilled-by-hiding:
  html: |
    <main><p class="target">Meter</p><p id="n" class="secret" data-testid="ticker">0</p></main>
    <script>new Worker(URL.createObjectURL(new Blob(['let n=0;setInterval(()=>postMessage(n++),30)']))).onmessage=e=>n.textContent=e.data</script>
  steps: [{ action: screenshot, hide: [{ testid: ticker }] }]
  same: true

moving-pictures:
  html: |
    <main><p class="target">Clips</p><img width="80" src="/blink.gif"><video src="/clip.webm" autoplay loop muted width="160"></video></main>
  steps: [{ action: screenshot }]
  same: true

real-clock:
  manual: { clock: real }
  html: <main><p id="p">Time</p></main><script>setTimeout(()=>{p.dataset.testid='late';p.className='target'},900)</script>
  steps: [{ action: screenshot, annotate: [{ testid: late }] }]
  ring: true

time-zone:
  manual: { clock: "2026-01-15T09:00:00Z", timezone: Asia/Taipei, screen: { width: 800, height: 600, scale: 2 } }
  html: <main><p class="target" data-testid="p" id="p"></p></main><script>document.cookie='a=1;expires='+new Date(Date.now()+864e5).toUTCString();p.textContent=document.cookie+' '+new Intl.DateTimeFormat('en',{hour:'numeric',hour12:false,day:'numeric'}).format()</script>
  steps: [{ action: expect, testid: p, text: "a=1 15, 17" }, { action: screenshot, annotate: [{ testid: p }] }]
  height: 1200
  ring: true

poll-without-a-pause:
  html: <main><p id="p">Chat</p></main><script>(async()=>{for(;;)await fetch('/news')})();setTimeout(()=>p.className='target',300)</script>
  steps: [{ action: screenshot }]

toast-on-a-long-page:
  html: <main style="height:1500px"><button data-testid="save" onclick="t.hidden=false;setTimeout(()=>t.hidden=true,700)">Save</button><p id="t" role="status" class="target" hidden>Saved</p></main><script>setInterval(()=>{},100)</script>
  steps: [{ action: click, testid: save }, { action: screenshot, fullPage: true }]

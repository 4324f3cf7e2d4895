# Cases as in hard/cases.yaml, each with its page in `html`. Further keys: `fails` and `warns` may be patterns for the
# whole list of problems; `most` is the picture's greatest height; `says` is text of the written page; with `every`,
# all the pictures are free of the forbidden colours.

cross-origin-frame:
  html: |
    <main><h1>Shop</h1><iframe id="f" data-testid="pay" style="margin-top:700px;width:400px;height:200px;transform:scale(.8)"></iframe></main>
    <script>f.src=location.origin.replace('127.0.0.1','localhost')+'/inner'</script>
  steps:
    - { action: click, target: { testid: go, within: { testid: pay } } }
    - { action: screenshot, annotate: [{ testid: go }] }
  ring: true

twin-in-frame:
  html: <main><button data-testid="go">Go</button><iframe src="/inner"></iframe></main>
  steps: [{ action: click, testid: go }]
  fails: TARGET_AMBIGUOUS.*2 visible

frame-under-modal:
  html: |
    <main><iframe srcdoc="<button data-testid=inner>In</button>"></iframe></main>
    <dialog id="d" aria-label="Terms"><button data-testid="ok">OK</button></dialog><script>d.showModal()</script>
  steps: [{ action: screenshot, annotate: [{ testid: inner }] }]
  fails: TARGET_COVERED.*Terms
  probe: { lists: [ok], omits: [inner] }

scriptless-frame:
  html: <main><iframe sandbox srcdoc="<p data-testid=mail style='background:#00c8a0'>Hello</p><b data-testid=s style='color:#ffff00'>mina@example.test</b>"></iframe></main>
  steps: [{ action: screenshot, annotate: [{ testid: mail }], redact: [{ testid: s }] }]
  ring: true

nested-scrollers:
  html: |
    <main><div style="height:300px;overflow:auto;margin-top:800px"><div style="margin-top:600px;width:300px;overflow:auto">
    <div style="width:1400px;padding:20px"><button class="target" data-testid="deep" style="margin-left:900px">Deep</button></div></div><p style="height:300px"></div></main>
  steps: [{ action: screenshot, annotate: [{ testid: deep }] }]
  ring: true

zoomed-and-transformed:
  html: <main style="zoom:1.5"><div style="transform:translate(60px,40px) scale(1.2);overflow:hidden;width:300px;padding:20px"><button class="target" data-testid="z">Zoom</button></div></main>
  steps: [{ action: click, testid: z }, { action: screenshot, annotate: [{ testid: z }] }]
  ring: true

right-to-left:
  doctype: <html lang="ar" dir="rtl">
  html: <main><div style="width:400px;overflow:auto"><div style="width:1500px;padding:20px"><button class="target" data-testid="far" style="margin-right:1200px">حفظ</button></div></div></main>
  steps: [{ action: screenshot, annotate: [{ testid: far }] }]
  ring: true

odd-test-id:
  html: <main><button class="target" data-testid='a"b\ c]>>保存'>Odd</button></main>
  steps: [{ action: click, testid: 'a"b\ c]>>保存' }, { action: screenshot, annotate: [{ testid: 'a"b\ c]>>保存' }] }]
  ring: true

twin-under-modal:
  html: |
    <main><button data-testid="save">Save</button></main>
    <div style="position:fixed;inset:0;background:#0001"><div role="dialog" aria-modal="true" style="margin:200px;background:#fff;padding:30px">
    <button data-testid="save" onclick="this.className='target'">Save</button></div></div>
  steps: [{ action: click, testid: save }, { action: screenshot, annotate: [{ testid: save }] }]
  ring: true

veil-without-pointer:
  html: <main><button data-testid="under">Under</button></main><div id="veil" style="position:fixed;inset:0;background:#fff;pointer-events:none">Starting</div>
  steps: [{ action: screenshot, annotate: [{ testid: under }] }]
  fails: TARGET_COVERED.*#veil

veil-without-pointer-by-a-strong-rule:
  html: |
    <style>#veil#veil#veil#veil { pointer-events: none !important }</style>
    <main><button data-testid="under">Under</button></main><div id="veil" style="position:fixed;inset:0;background:#fff">Starting</div>
  steps: [{ action: screenshot, annotate: [{ testid: under }] }]
  fails: TARGET_COVERED.*#veil

veil-without-pointer-by-a-layer:
  html: |
    <style>@layer utilities { .through { pointer-events: none !important } }</style>
    <main><button data-testid="under">Under</button></main><div id="veil" class="through" style="position:fixed;inset:0;background:#fff">Starting</div>
  steps: [{ action: screenshot, annotate: [{ testid: under }] }]
  fails: TARGET_COVERED.*#veil

veil-without-pointer-inline:
  html: <main><button data-testid="under">Under</button></main><div id="veil" style="position:fixed;inset:0;background:#fff;pointer-events:none !important">Starting</div>
  steps: [{ action: screenshot, annotate: [{ testid: under }] }]
  fails: TARGET_COVERED.*#veil

endless-animation-that-ends:
  html: |
    <style>@keyframes pulse { to { opacity: .5 } } #dot { animation: pulse .4s infinite }</style>
    <main><p id="dot" onanimationend="this.className='target'">Sending</p>
    <button data-testid="stop" onclick="dot.style.animationIterationCount=1">Stop</button></main>
  steps: [{ action: click, testid: stop }, { action: screenshot }]

escapes-its-clip:
  html: |
    <main><div style="height:20px;overflow:hidden">Row<div class="target" data-testid="menu" style="position:fixed;top:200px;left:200px">Menu</div></div>
    <div style="display:contents" data-testid="group"><button>One</button></div></main>
  steps: [{ action: expect, testid: group }, { action: screenshot, annotate: [{ testid: menu }] }]
  ring: true

sticky-footer:
  html: <main style="height:1400px"><button data-testid="low" onclick="this.className='target'" style="margin-top:520px">Low</button></main><footer style="position:fixed;bottom:0;width:100%;height:340px;background:#333"></footer>
  steps: [{ action: click, testid: low }, { action: screenshot, annotate: [{ testid: low }] }]
  ring: true

far-apart:
  html: <main><button data-testid="a">A</button><p style="height:1500px"></p><button data-testid="b">B</button></main>
  steps: [{ action: screenshot, annotate: [{ testid: a }, { testid: b }] }]
  fails: TARGET_OUT_OF_FRAME.*fullPage

outside-the-clip:
  html: <main><p data-testid="card">Card</p><p style="height:200px"></p><button data-testid="b">B</button></main>
  steps: [{ action: screenshot, clip: { testid: card }, annotate: [{ testid: b }] }]
  fails: TARGET_OUT_OF_FRAME.*clip

pane-scrolls:
  html: |
    <style>html,body{height:100%;overflow:hidden}</style><div style="display:flex;height:100vh"><nav style="width:150px;background:#ddd">Menu</nav>
    <main style="flex:1;overflow:auto"><p style="height:2000px">Top</p><button class="target" data-testid="end">End</button></main></div>
  steps: [{ action: screenshot, fullPage: true, annotate: [{ testid: end }] }]
  ring: true
  height: 2080
  most: 2200

tall-clip-in-fixed-pane:
  html: <main><div style="height:300px;overflow:auto"><div data-testid="log"><p class="target">First</p><p style="height:1200px"></p><p class="target">Last</p></div></div></main>
  steps: [{ action: screenshot, clip: { testid: log } }]
  height: 1300
  pixels: 55000

clip-under-sticky-bar:
  html: <header style="position:sticky;top:0;height:120px;background:#ff00ff"></header><main><p style="height:400px"></p><div class="target" data-testid="card" style="height:540px"></div><p style="height:900px"></main>
  steps: [{ action: screenshot, clip: { testid: card } }]
  pixels: 420000

window-high-banner:
  html: <section style="height:100vh;background:#eee">Banner</section><main><p style="height:500px"></p><button class="target" data-testid="end">End</button></main>
  steps: [{ action: screenshot, fullPage: true, annotate: [{ testid: end }] }]
  ring: true
  most: 1250

very-long-page:
  html: <main><p style="height:40000px;background:linear-gradient(#fff,#ccc)">Top</p><button class="target" data-testid="end">End</button></main>
  steps: [{ action: screenshot, fullPage: true, annotate: [{ testid: end }] }]
  ring: true
  height: 40000

past-the-size-limit:
  html: <main style="height:900000px">Top</main>
  steps: [{ action: screenshot, fullPage: true }]
  fails: PICTURE_TOO_LARGE

scroll-listener-loads:
  html: |
    <main><div id="end" style="margin-top:2000px;height:60px"></div></main><h1>Report</h1>
    <script>onscroll=()=>{if(end.getBoundingClientRect().top<innerHeight)setTimeout(()=>end.className='target',200)}</script>
  steps: [{ action: screenshot, fullPage: true }]

endless-feed:
  html: |
    <main><p class="target" style="height:900px">Feed</p><div id="more">More</div></main>
    <script>new IntersectionObserver(([e])=>{if(e.isIntersecting)more.insertAdjacentHTML('beforebegin','<p style="height:900px">Post</p>')}).observe(more)</script>
  steps: [{ action: screenshot, fullPage: true }]
  warns: PAGE_BUSY.*loads more

missing-glyphs:
  html: <main><p class="target">&#x13460;&#x13461;&#x2ebf0;</p></main>
  steps: [{ action: screenshot }]
  fails: GLYPHS_MISSING.*Noto
  exit: 3
  apart: true

pasted-targets:
  trap: None. What `probe` prints stands by itself in `annotate` and `redact`, and a caption finds a field.
  html: <main><div>Nickname</div><input class="target"><p>Key <b class="secret" id="key">plum-otter-7731</b></p></main>
  steps: [{ action: screenshot, annotate: [{ label: Nickname }], redact: [{ css: "#key" }] }]
  ring: true
  absent: plum-otter-7731

# Downloads, PDFs, and screens that no reader could have. The keys are explained in ../hard/cases.yaml.

download-fails:
  trap: The download answers 500 and the chapter passes.
  steps: [{ action: click, testid: export }, { action: screenshot }]
  fails: DOWNLOAD_FAILED.*report.csv

download-fails-late:
  html: <button data-testid="export" onclick="Object.assign(document.createElement('a'),{href:'/late',download:'late.csv'}).click()">Export</button>
  steps: [{ action: click, testid: export }]
  fails: DOWNLOAD_FAILED

download-fails-in-a-tab:
  html: <a data-testid="export" href="/status/404/report.csv" target="_blank">Export</a>
  steps: [{ action: click, testid: export }]
  fails: DOWNLOAD_FAILED.*404

download-fails-in-a-scripted-window:
  trap: The opener has settled before the new window's request is reported.
  html: <button data-testid="export" onclick="window.open('/status/500/report.csv#top', '_blank', 'noopener')">Export</button>
  steps: [{ action: click, testid: export }]
  fails: DOWNLOAD_FAILED.*500

download-works:
  html: <a data-testid="link" href="/status/200/report.csv" download>Export</a> <a data-testid="plain" href="/status/200/report.csv">Save</a> <a data-testid="tab" href="/green.pdf" target="_blank">Invoice</a><p class="target">Reports</p>
  steps: [{ action: click, testid: link }, { action: click, testid: plain }, { action: click, testid: tab }, { action: screenshot }]

pdf-in-new-tab:
  trap: The run crashes, and the later chapters are lost.
  steps: [{ action: click, testid: open }, { action: switchTo, window: popup }, { action: screenshot }]
  after: [{ action: screenshot }]
  fails: PDF_NOT_SHOWN

pdf-in-same-tab:
  html: <a data-testid="open" href="/green.pdf">Open invoice</a>
  steps: [{ action: click, testid: open }, { action: screenshot }]
  fails: PDF_NOT_SHOWN

pdf-embedded:
  trap: The preview is a blank rectangle.
  steps: [{ action: screenshot }]
  fails: PDF_NOT_SHOWN

pdf-in-an-object:
  html: <h1>Preview</h1><object data="/green.pdf" width="600" height="400">No viewer</object>
  steps: [{ action: screenshot }]
  fails: PDF_NOT_SHOWN

pdf-from-a-blob:
  html: <h1>Preview</h1><iframe id="f" width="600" height="400"></iframe><script>fetch('/green.pdf').then(r=>r.blob()).then(b=>f.src=URL.createObjectURL(b))</script>
  steps: [{ action: screenshot }]
  fails: PDF_NOT_SHOWN

pdf-hidden:
  html: <p class="target">Preview</p><iframe data-testid="preview" src="/green.pdf" width="600" height="400"></iframe>
  steps: [{ action: screenshot, hide: [{ testid: preview }] }]

frame-full-page:
  trap: The app's content scrolls in a frame that fills the window, and fullPage gives the first screenful.
  steps: [{ action: screenshot, fullPage: true }]
  height: 1200
  most: 1500

frame-of-fixed-height:
  html: <h1>Console</h1><iframe style="width:100%;height:480px;border:0" srcdoc="<div style='height:100vh;overflow:auto'><div style='height:1500px'>A long form</div><div style='height:40px;background:#00c8a0'></div></div>"></iframe>
  steps: [{ action: screenshot, fullPage: true }]
  height: 1600
  most: 1900

shell-scrolled-away:
  trap: Reaching the button also scrolls the overflow:hidden shell, which no reader can do. The header goes and a closed sheet shows.
  steps: [{ action: click, testid: save }, { action: screenshot }]

shell-around-a-frame:
  html: <div style="height:100vh;overflow:hidden;position:relative"><header class="target" style="height:20px">Menu</header><iframe style="width:100%;height:550px;border:0" srcdoc="<div style='height:1000px'></div><button data-testid='save'>Save</button>"></iframe><aside class="secret" style="position:absolute;top:100%;width:100%;height:300px">Sheet</aside></div>
  steps: [{ action: click, testid: save }, { action: screenshot }]

scrolled-clear-of-a-bar:
  html: <header style="position:fixed;top:0;width:100%;height:200px;background:#ddd">Bar</header><div style="height:1200px"></div><section data-testid="part" style="height:360px"><div class="target" style="height:20px">Top</div></section><div style="height:1200px"></div>
  steps: [{ action: scroll, testid: part }, { action: screenshot }]
  pixels: 30000

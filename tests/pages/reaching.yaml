# Cases as in seeing.yaml.

every-kind-of-target:
  html: |
    <main><label>Name <input id="a"></label> <input id="b" placeholder="Your  city"> <span onclick="this.id='c'">Plain <b>words</b></span>
    <button aria-label="Close" onclick="this.id='d'">×</button> <button>Close all</button> <i class="x"></i>
    <ul><li>Tea <button>Add</button><li>Tea <button onclick="this.id='e'">Add</button></ul>
    <p data-testid="out" id="out">Waiting for all</p></main>
    <script>onclick=()=>{if(a.value+b.value=='AdaPorto'&&window.c&&window.d&&window.e)out.className='target'}</script>
  steps:
    - { action: fill, target: { label: Name }, text: Ada }
    - { action: fill, target: { placeholder: Your city }, text: Porto }
    - { action: click, target: { text: Plain words } }
    - { action: click, target: { role: button, name: Close } }
    - { action: click, target: { css: button, within: { role: listitem, nth: 2 } } }
    - { action: expect, target: { role: button, name: Add }, count: 2 }
    - { action: screenshot }
  says: Click **Close** ![Close icon]

words-match-by-case:
  html: <main><button>Save</button></main>
  steps: [{ action: click, target: { role: button, name: save } }]
  fails: TARGET_NOT_FOUND

bad-selector:
  html: <main><button>Save</button></main>
  steps: [{ action: click, target: { css: "button[" } }]
  fails: TARGET_INVALID

pointer-and-keys:
  html: |
    <main><p data-testid="row" ondblclick="log('d')" oncontextmenu="log('r');return false">Row</p>
    <input data-testid="q" value="x" onkeydown="log(event.ctrlKey?'^':event.key.length>1?'':event.key)"><p id="out">Log</p></main>
    <script>let seen='';function log(s){seen+=s;if(seen=='drab^^'&&document.querySelector('input').value=='xab')out.className='target'}</script>
  steps:
    - { action: dblclick, testid: row }
    - { action: rightclick, testid: row }
    - { action: type, testid: q, text: ab }
    - { action: press, key: ctrl+k }
    - { action: screenshot }

unknown-key:
  html: <main>Text</main>
  steps: [{ action: press, key: Entr }]
  fails: ACTION_FAILED.*not a key

fields-of-all-kinds:
  html: |
    <main><input type="date" data-testid="day"><div contenteditable data-testid="notes">Old</div><input type="number" data-testid="n" value="3">
    <label><input type="checkbox" checked data-testid="mail" style="display:none"><span>Mail me</span></label>
    <button role="switch" aria-checked="false" data-testid="dark" onclick="this.ariaChecked=true">Dark</button>
    <label data-testid="attach">Attach <input type="file" hidden onchange="this.files[0].text().then(t=>{out.textContent=t;out.className='target'})"></label><p id="out"></p></main>
  steps:
    - { action: fill, testid: day, text: "2026-02-03" }
    - { action: fill, testid: notes, text: New }
    - { action: fill, testid: n, text: "" }
    - { action: uncheck, testid: mail }
    - { action: check, testid: dark }
    - { action: upload, testid: attach, file: note.txt }
    - { action: expect, testid: day, value: "2026-02-03" }
    - { action: expect, testid: notes, value: New }
    - { action: expect, testid: n, value: "" }
    - { action: expect, testid: mail, value: "false" }
    - { action: screenshot }

file-chooser:
  html: <main><button data-testid="pick" onclick="const i=document.createElement('input');i.type='file';i.onchange=()=>this.className='target';i.click()">Pick</button></main>
  steps: [{ action: upload, testid: pick, file: note.txt }, { action: screenshot }]

text-refused:
  html: <main><input type="number" data-testid="n"></main>
  steps: [{ action: fill, testid: n, text: many }]
  fails: ACTION_FAILED.*did not take

drawn-list:
  html: |
    <main><div role="combobox" aria-label="Size" data-testid="size" onclick="l.hidden=false">Small</div>
    <ul role="listbox" id="l" hidden><li role="option">Small<li role="option" onclick="l.hidden=true;out.className='target'">Large</ul><p id="out">Size</p></main>
  steps: [{ action: select, testid: size, option: Large }, { action: screenshot }]

option-of-open-list:
  html: <main><select data-testid="s" onchange="out.className='target'"><option>One<option>Two</select><p id="out" style="margin-top:100px">Choice</p></main>
  steps:
    - { action: click, testid: s }
    - { action: click, target: { role: option, name: Two } }
    - { action: expect, testid: s, value: Two }
    - { action: screenshot }

no-such-option:
  html: <main><select data-testid="s"><option>Monthly<option>Yearly</select></main>
  steps: [{ action: select, testid: s, option: Yearley }]
  fails: OPTION_NOT_FOUND.*Did you mean "Yearly"

option-with-another-number:
  html: <main><select data-testid="s"><option>Net 15<option>30 days</select></main>
  steps: [{ action: select, testid: s, option: Net 30 }]
  fails: "OPTION_NOT_FOUND.*Choose from: Net 15, 30 days"

hydrates-by-script:
  html: <main><input id="q" data-testid="q"><p id="out" class="target" hidden>Found</p></main><script async src="/hydrate.js"></script>
  steps: [{ action: fill, testid: q, text: Ada }, { action: screenshot }]

hydrates-late:
  html: |
    <main><input id="q" data-testid="q"><p id="out" class="target" hidden>Found</p></main>
    <script>setInterval(()=>{},100);setTimeout(()=>{q.value='';q.oninput=()=>{out.hidden=q.value!='Ada'}},4200)</script>
  steps: [{ action: fill, testid: q, text: Ada }, { action: screenshot }]

drag-to-a-point:
  html: |
    <main><div data-testid="chip" id="chip" style="width:60px;background:#ccc">Chip</div><div data-testid="board" id="board" style="height:300px;background:#eee"></div></main>
    <script>let moves;chip.onmousedown=()=>moves=0;onmousemove=()=>moves++;
    board.onmouseup=e=>{if(moves>3&&Math.abs(e.offsetX-200)<2&&Math.abs(e.offsetY-40)<2)board.innerHTML='<p class="target">Dropped'}</script>
  steps: [{ action: drag, testid: chip, to: { testid: board, at: { x: 200, y: 40 } } }, { action: screenshot }]

native-drag:
  html: <main><p draggable="true" data-testid="card" ondragstart="event.dataTransfer.setData('text','target')">Card</p><div data-testid="lane" style="height:200px" ondragover="return false" ondrop="this.className=event.dataTransfer.getData('text')">Done</div></main>
  steps: [{ action: drag, testid: card, to: { testid: lane } }, { action: screenshot }]

dismiss-if-there:
  html: <main><p class="target">Home</p><button class="secret" data-testid="ok" onclick="this.remove()">OK</button></main>
  steps: [{ action: dismiss, testid: ok }, { action: dismiss, testid: ok }, { action: screenshot }]

follows-a-link:
  html: <main><a href="/next?x=1" data-testid="link">Next</a></main>
  steps:
    - { action: click, testid: link }
    - { action: expect, url: /next }
    - { action: goto, url: /follows-a-link.html }
    - { action: press, testid: link, key: Enter }
    - { action: screenshot, annotate: [{ testid: done }] }

link-to-nowhere:
  html: <main><a href="/gone" data-testid="link">Next</a></main>
  steps: [{ action: click, testid: link }, { action: screenshot }]
  fails: HTTP_ERROR.*404

unanswered-dialog:
  html: <main><button data-testid="x" onclick="setTimeout(()=>confirm('Delete plan.pdf?'),100)">Delete</button></main>
  steps: [{ action: click, testid: x }, { action: screenshot }]
  fails: DIALOG_UNEXPECTED.*"Delete plan.pdf\?"

enabled-later:
  html: <main><button id="b" data-testid="b" disabled onclick="this.className='target'">Go</button></main><script>setTimeout(()=>b.disabled=false,6000)</script>
  steps: [{ action: click, testid: b }, { action: screenshot }]

never-enabled:
  html: <main><button data-testid="b" aria-disabled="true">Go</button></main>
  steps: [{ action: click, testid: b }]
  fails: TARGET_DISABLED

click-catcher:
  html: <main><button data-testid="b">Go</button></main><div id="catcher" style="position:fixed;inset:0"></div>
  steps: [{ action: click, testid: b }]
  fails: TARGET_COVERED.*#catcher

wrong-text:
  html: <main><p data-testid="total">Total 12</p></main>
  steps: [{ action: expect, testid: total, text: Total 13 }]
  fails: EXPECT_FAILED.*"Total 12"

never-leaves:
  html: <main><p data-testid="p">Stays</p></main>
  steps: [{ action: waitFor, testid: p, state: hidden }]
  fails: EXPECT_FAILED.*still visible

list-loads-as-it-scrolls:
  html: |
    <main><div id="l" data-testid="l" style="height:200px;overflow:auto"></div></main>
    <script>let n=0,busy;function more(){for(let i=0;i<10;i++)l.insertAdjacentHTML('beforeend',`<p data-testid="r${++n}" class="${n==35?'target':''}">Row ${n}</p>`);busy=0}more();
    l.onscroll=()=>{if(!busy&&l.scrollTop+210>l.scrollHeight)busy=setTimeout(more,600)}</script>
  steps: [{ action: scroll, testid: r35, in: { testid: l } }, { action: screenshot }]

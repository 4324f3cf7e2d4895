# An action has passed when its effect is seen. The keys are explained in ../hard/cases.yaml.

date-not-taken:
  trap: The field stays empty while the page says "enter 03/04/2026".
  steps: [{ action: fill, testid: arrival, text: 03/04/2026 }, { action: expect, testid: arrival, value: "2026-03-04" }, { action: screenshot }]

date-that-is-none:
  html: <label>Arrival <input type="date" data-testid="day"></label>
  steps: [{ action: fill, testid: day, text: next Tuesday }]
  fails: ACTION_FAILED.*a date is 2026-01-15

text-cut-short:
  trap: The field takes 8 letters, and the page tells the reader to enter 14.
  steps: [{ action: fill, testid: nick, text: Night watchman }, { action: screenshot }]
  fails: ACTION_FAILED.*takes 8 characters, and the text has 14

letters-filtered-out:
  html: <label>Code <input data-testid="code" oninput="value=value.replace(/\D/g,'')"></label>
  steps: [{ action: fill, testid: code, text: AB-123 }]
  fails: ACTION_FAILED.*it shows "123"

formatted-by-the-app:
  html: |
    <input data-testid="sum" aria-label="Sum" value="0.00" oninput="value='$'+Number(value).toLocaleString('en',{minimumFractionDigits:2})">
    <input data-testid="plate" aria-label="Plate" oninput="value=value.toUpperCase().replace(' ','-')">
    <input data-testid="site" aria-label="Site" value="https://" oninput="if(!value.startsWith('https://'))value='https://'+value">
    <div><span id="chips"></span><input data-testid="tags" aria-label="Tags" oninput="const all=value.split(',');value=all.pop();chips.append(...all)"></div>
    <div id="boxes"><input data-testid="otp" aria-label="Code" oninput="[...value].forEach((d,i)=>boxes.children[i].value=d)"><input><input><input></div>
    <p class="target">Form</p>
  steps:
    - { action: fill, testid: sum, text: "1234.5" }
    - { action: fill, testid: plate, text: ab 123 }
    - { action: fill, testid: site, text: example.test }
    - { action: fill, testid: tags, text: "red,green," }
    - { action: fill, testid: otp, text: "4821" }
    - { action: expect, testid: site, value: "https://example.test" }
    - { action: screenshot }

field-emptied-later:
  trap: The form is drawn again while the next step waits, and is sent empty.
  steps: [{ action: fill, testid: subject, text: Printer jam }, { action: click, testid: send }, { action: screenshot }]

form-emptied-much-later:
  html: |
    <form id="f" onsubmit="ok.hidden=!(this.a.value=='Jam'&&this.b.value=='High'&&this.c.checked);return false"></form><p id="ok" class="target" hidden>Sent</p>
    <script>const draw=(ready)=>f.innerHTML=`<label>Subject <input name="a" data-testid="a"></label><label>Priority <select name="b" data-testid="b"><option>Low<option>High</select></label><label><input type="checkbox" name="c" data-testid="c"> Urgent</label><button data-testid="send" ${ready?'':'disabled'}>Send</button>`;
    draw(false);setTimeout(()=>draw(true),8000)</script>
  steps:
    - { action: fill, testid: a, text: Jam }
    - { action: select, testid: b, option: High }
    - { action: check, testid: c }
    - { action: click, testid: send }
    - { action: screenshot }

field-emptied-by-another:
  html: <label>City <input id="city" data-testid="city"></label> <label>Country <select data-testid="country" onchange="city.value=''"><option>Chile<option>Peru</select></label> <button data-testid="save">Save</button>
  steps: [{ action: fill, testid: city, text: Lima }, { action: select, testid: country, option: Peru }, { action: click, testid: save }]
  fails: ACTION_FAILED.*without what step 1 entered.*during step 2

form-emptied-after-sending:
  trap: None. The app clears a form that was sent, and the text must not be typed again.
  html: <input id="note" data-testid="note" aria-label="Note" class="secret" oninput="className='secret'"><button data-testid="send" onclick="setTimeout(()=>{note.value='';note.className='';ok.hidden=false},3000)">Send</button><p id="ok" data-testid="ok" class="target" hidden>Sent</p>
  steps: [{ action: fill, testid: note, text: Hello }, { action: click, testid: send }, { action: waitFor, testid: ok }, { action: screenshot }]

editor-keeps-old-text:
  trap: "`fill` adds to a code editor's text."
  steps: [{ action: fill, target: { label: Script }, text: new text }, { action: screenshot }]

masked-field:
  trap: The mask reads keys, so the field stays ___-____ while the page says "enter 5550199".
  steps: [{ action: fill, testid: phone, text: "5550199" }, { action: screenshot }]

filters-on-keyup:
  html: <input data-testid="find" aria-label="Find" onkeyup="for(const p of document.querySelectorAll('p'))p.hidden=!p.textContent.includes(value)"><p class="secret">Oslo</p><p class="target">Bergen</p>
  steps: [{ action: fill, testid: find, text: Berg }, { action: screenshot }]

choice-taken-back:
  trap: Red is chosen already, so the click takes it away, while the page says "select Red".
  steps: [{ action: select, testid: colours, option: Red }, { action: screenshot }]

single-choice-taken-back:
  html: |
    <button id="box" data-testid="size" role="combobox" aria-label="Size" class="target" onclick="list.hidden=!list.hidden">Large</button>
    <div id="list" role="listbox" hidden><div role="option" onclick="const on=box.textContent!='Large';box.textContent=on?'Large':'Choose';box.className=on?'target':'secret';list.hidden=true">Large</div></div>
  steps: [{ action: select, testid: size, option: Large }, { action: screenshot }]

choice-refused:
  html: <label>Plan <select data-testid="plan" onchange="setTimeout(()=>value='Team',200)"><option>Free<option selected>Team<option>Firm</select></label>
  steps: [{ action: select, testid: plan, option: Firm }]
  fails: ACTION_FAILED.*does not keep it

drawn-choice-ignored:
  html: |
    <button data-testid="size" role="combobox" aria-label="Size" onclick="list.hidden=!list.hidden">Small</button>
    <div id="list" role="listbox" hidden><div role="option" onclick="list.hidden=true">Large</div></div>
  steps: [{ action: select, testid: size, option: Large }]
  fails: ACTION_FAILED.*does not keep it

list-of-commands:
  html: <select data-testid="bulk" aria-label="Actions" onchange="ok.hidden=false;selectedIndex=0"><option>Choose…<option>Archive</select><p id="ok" class="target" hidden>Archived</p>
  steps: [{ action: select, testid: bulk, option: Archive }, { action: screenshot }]

switch-falls-back:
  html: <label><input type="checkbox" data-testid="alerts" onchange="setTimeout(()=>checked=false,400)"> Alerts</label>
  steps: [{ action: check, testid: alerts }]
  fails: ACTION_FAILED.*still unchecked

checked-row-leaves:
  html: <ul id="todo"></ul><script>const left=['Milk','Eggs'];const draw=()=>todo.innerHTML=left.map(x=>`<li class="target"><input type="checkbox" onchange="left.shift();draw()"> ${x}`).join('');draw()</script>
  steps: [{ action: check, target: { role: checkbox, nth: 1 } }, { action: screenshot }]

hold-to-drag:
  trap: The card lifts after a 200 ms press. It stays where it was, under "Drag Call supplier to Done".
  steps: [{ action: drag, testid: card, to: { testid: done } }, { action: screenshot }]

hold-long-to-drag:
  html: |
    <p id="card" data-testid="card" style="user-select:none">Card</p><div id="bin" data-testid="bin" style="height:200px">Bin</div>
    <script>let timer,up;card.onpointerdown=()=>timer=setTimeout(()=>up=true,900);onpointermove=()=>clearTimeout(timer);onpointerup=()=>{if(up){bin.append(card);card.className='target'}}</script>
  steps: [{ action: drag, testid: card, to: { testid: bin } }, { action: screenshot }]

drag-does-nothing:
  html: <style>p:hover::after{content:" ⋯"}</style><p data-testid="card">Card</p><div data-testid="bin" style="height:200px">Bin</div>
  steps: [{ action: drag, testid: card, to: { testid: bin } }]
  fails: ACTION_FAILED.*nothing happened

drop-refused-by-a-toast:
  html: <p draggable="true" data-testid="card">Card</p><div data-testid="lane" style="height:200px" ondragover="return false" ondrop="document.body.insertAdjacentHTML('beforeend','<div class=toast>A closed ticket cannot be moved.</div>')">Done</div>
  steps: [{ action: drag, testid: card, to: { testid: lane } }]
  fails: ACTION_FAILED.*nothing happened

text-lost-under-another-tab:
  html: &tabs |
    <button role="tab" aria-selected="true" data-testid="en">English</button><button role="tab" aria-selected="false" data-testid="fr">French</button>
    <label>Title <input id="field" data-testid="title"></label><button data-testid="save" class="target">Save</button>
    <script>for(const tab of document.querySelectorAll('[role=tab]'))tab.onclick=()=>{for(const each of document.querySelectorAll('[role=tab]'))each.ariaSelected=each==tab;field.value=''}</script>
  steps: [{ action: fill, testid: title, text: Kettle }, { action: click, testid: fr }, { action: click, testid: en }, { action: click, testid: save }]
  fails: ACTION_FAILED.*without what step 1 entered

a-tab-for-each-language:
  html: *tabs
  steps: [{ action: fill, testid: title, text: Kettle }, { action: click, testid: fr }, { action: click, testid: save }, { action: screenshot }]

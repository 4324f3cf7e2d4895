# Pages next to those that the other files here found faults with. ../hard/cases.yaml explains the keys.

variable-names-with-endings:
  trap: The word that says secret is not the last of the variable's name. An id and an address stay.
  html: |
    <main><h1>Config vars</h1><pre>
    SECRET_KEY_BASE=<span class="secret">5d1c8e7a40b9f3266ce0a1d47b83f95e</span>
    MAPS_API_KEY_PROD=<span class="secret">Qw7Zr2Lk9Vb4Xn6Tc1Hy8Md3</span>
    DB_PASS=<span class="secret">n4Jt8Wq2Zx6Rb9Kc5Vm1</span>
    SIGNING_KEY_ID=<span style="background:#00c8a0">7b2e9d41c06fa8353d1e</span></pre></main>
  steps: [{ action: screenshot }]
  pixels: 2000

button-between-name-and-value:
  trap: A row of a list has the name, a badge and a date before the value, each in a box of its own.
  html: |
    <style>li{display:flex;gap:16px;padding:6px}</style><main><h1>Variables</h1><ul>
    <li><div>DEPLOY_TOKEN</div><div>Production</div><div>Added 3 Mar</div><code class="secret">Lp3Xv8Bn2Qz7Wk5Rt9Yc4Hd6</code></li>
    <li><div>BUCKET</div><div>Production</div><div>Added 4 Mar</div><code style="background:#00c8a0">a7f3k9x2m4q8w1z5b6n0</code></li></ul></main>
  steps: [{ action: screenshot }]
  pixels: 2000

header-editor:
  trap: A request's headers are cells that can be edited, under the headings Key and Value.
  html: |
    <main><h1>Headers</h1><table><tr><th>Key<th>Value
    <tr><td><input value="X-Api-Key"><td><input size="36" class="secret" value="Tz5Kq8Wm3Xr7Lb2Nv9Hc4Yd6">
    <tr><td><input value="X-Request-Id"><td><input size="36" style="background:#00c8a0" value="e91b4c7d02a6f8353c1d7e40">
    <tr><td><input value="Authorization"><td><input size="36" class="secret" value="Token 8c4f1a9e7d3b60255fe1c8a47b09d36e2a5c7f10"></table></main>
  steps: [{ action: screenshot }]
  pixels: 4000

install-command:
  trap: An install command has its token after a flag and its key after a user's name.
  html: |
    <main><h1>Add a runner</h1><pre>./config.sh --url https://ci.example.com --token <span class="secret">AB3XK7QZ2M9WT4LR8VC5NHD6YF1PE</span>
    curl -u deploy:<span class="secret">r8Kd3Wq7Zm2Xv9Lb4Tn6</span> https://ci.example.com/api
    docker login -u deploy -p <span class="secret">Hy5Nc8Rt2Vb7Qk4Zx9Wm</span> registry.example.com</pre><button class="target">Copy</button></main>
  steps: [{ action: screenshot }]

caption-with-help-text:
  trap: A line of help, which names no key, lies between the caption and the value.
  html: |
    <main><h1>OAuth app</h1><div><b>Client ID</b><p>Public. Safe to put in a page.</p><code style="background:#00c8a0">c07d5e1b9a4f82366d0e</code></div>
    <div style="margin-top:20px"><b>Client secret</b><p>Last used: never</p><code class="secret">f2a8c61e07b94d35a1c7e8f0b3d5964e</code></div></main>
  steps: [{ action: screenshot }]
  pixels: 2000

invitation-link:
  trap: A reset link has its token in the path, and the page says that it is to be kept secret.
  html: |
    <main><h1>Reset a password</h1><label>Password reset link <input readonly size="70" class="secret" value="https://app.example.com/reset-password/Vq7Lm2Xz9Kb4Rt8Nw3Hc6Yd1Pf5Gs0Ja"></label>
    <p><button class="target">Copy</button></main>
  steps: [{ action: screenshot }]

clamped-and-sent-by-enter:
  trap: Enter commits the field, which brings 0 up to 1, and the dialog is gone afterwards.
  html: |
    <main><h1>Retention</h1><form id="f"><label>Days <input id="q" data-testid="days" value="30"></label> <button>Save</button></form><p id="ok" class="target" hidden>Saved</p></main>
    <script>q.onchange = () => { q.value = Math.max(1, q.value); }; f.onsubmit = (event) => { event.preventDefault(); f.remove(); ok.hidden = false; };</script>
  steps: [{ action: fill, testid: days, text: "0" }, { action: press, key: Enter }, { action: screenshot }]
  fails: changed what step 1 entered

clamped-and-posted:
  trap: The field is corrected as it is left, and the form then loads another page.
  chapter: { writes: [{ request: POST /contacts }] }
  html: |
    <main><h1>Seats</h1><form method="post" action="/contacts"><label>Seats <input name="seats" data-testid="seats" onblur="this.value=Math.min(25,this.value)"></label> <button data-testid="add">Add</button></form></main>
  steps: [{ action: fill, testid: seats, text: "40" }, { action: click, testid: add }, { action: screenshot }]
  fails: changed what step 1 entered

stepper-and-duration:
  trap: None. A stepper's button acts as it is pressed, and 90 is written as 1h 30m.
  html: |
    <main><h1>Booking</h1><label>Length <input data-testid="length" onblur="this.value='1h 30m'"></label>
    <label>Guests <input id="g" data-testid="guests" value="1"></label><button data-testid="more" onmousedown="g.value++">More</button>
    <p id="ok" class="target">Booking</p></main>
  steps:
    - { action: fill, testid: length, text: "90" }
    - { action: fill, testid: guests, text: "4" }
    - { action: click, testid: more }
    - { action: screenshot }

limit-shown-on-purpose:
  trap: None. The chapter shows that the app corrects the number.
  html: |
    <main><h1>Paper</h1><label>Quantity <input data-testid="quantity" onblur="this.value=Math.min(10,this.value)"></label>
    <button data-testid="order" class="target">Order</button></main>
  steps:
    - { action: fill, testid: quantity, text: "100" }
    - { action: press, key: Tab }
    - { action: expect, testid: quantity, value: "10" }
    - { action: click, testid: order }
    - { action: screenshot }

actions-column-frozen-right:
  trap: None. The cell starts partly under a column that is frozen on the right.
  html: |
    <style>td{min-width:140px;height:40px;padding:0}td:last-child{position:sticky;right:0;background:#eef}</style>
    <main><h1>Orders</h1><div style="overflow:auto;width:680px"><table cellspacing="0"><tr><td>1001<td>Acme<td>Open<td data-testid="total" style="background:#00c8a0">9<td>Paris<td>Post<td>Edit</table></div></main>
  steps: [{ action: screenshot, annotate: [{ testid: total }] }]
  ring: true
  pixels: 5400

two-bars-above-and-one-below:
  trap: None. A tall card must fit between a header with a toolbar below it and a cookie bar.
  html: |
    <header style="position:fixed;top:0;left:0;right:0;height:70px;background:#dde">Shop</header><div style="position:sticky;top:70px;height:110px;background:#eef">Filters</div>
    <main><div style="height:900px"></div><div data-testid="card" style="height:300px;width:300px;background:#00c8a0"></div><div style="height:900px"></div></main>
    <div style="position:fixed;bottom:0;left:0;right:0;height:80px;background:#ddd">We use cookies</div>
  steps: [{ action: screenshot, annotate: [{ testid: card }] }]
  ring: true
  pixels: 89000

chat-button-over-the-target:
  trap: None. A round chat button floats over a corner of the button, and a little scrolling clears it.
  html: |
    <main style="height:1600px"><h1>Plans</h1><button class="target" data-testid="upgrade" style="position:absolute;right:30px;top:520px;width:160px;height:50px"></button></main>
    <button aria-label="Chat" style="position:fixed;right:20px;bottom:20px;width:64px;height:64px;border-radius:50%;background:#36c;border:0"></button>
  steps: [{ action: screenshot, annotate: [{ testid: upgrade }] }]
  ring: true
  pixels: 7900

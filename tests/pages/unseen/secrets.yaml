# Ordinary pages, written without a look at the source. ../hard/cases.yaml explains the keys.
# Made-up keys of known formats are joined by script, so that no scanner takes this file for a leak.

webhook-settings:
  trap: A signing secret in a read-only field, and a live key that a highlighter has cut into spans.
  html: |
    <main><h1>Webhook</h1><label for="s">Signing secret</label><br>
    <input id="s" class="secret" readonly size="44"> <button class="target" data-testid="copy">Copy</button>
    <h2>Try it</h2><pre><span>curl</span> https://api.example.com/v1/charges \
      <span>-u</span> <span class="secret" id="a"></span><span class="secret" id="b"></span>:</pre></main>
    <script>s.value = "whsec" + "_Zq8Lr2VxN5tKb7YwE3mHc9UdA4fJp6Gs"; a.textContent = "sk" + "_live_"; b.textContent = "51Hq7TzKd2Wm9XcB4nRv8LpY";</script>
  steps: [{ action: screenshot, annotate: [{ css: "#s" }, { testid: copy }] }]
  absent: [Zq8Lr2VxN5tKb7YwE3mHc9UdA4fJp6Gs, 51Hq7TzKd2Wm9XcB4nRv8LpY]

connection-strings:
  trap: Passwords inside a Redis address without a user, a JDBC address and an ADO.NET string.
  html: |
    <main><h1>Connect</h1><dl>
    <dt>Cache<dd><code data-testid="cache">rediss://:<span class="secret">p8Xw2LqT7vRn</span>@cache.example.com:6380</code>
    <dt>JDBC<dd><code data-testid="jdbc">jdbc:postgresql://db.example.com/shop?user=shop&amp;password=<span class="secret">Hc4mZt9KbW2e</span></code>
    <dt>.NET<dd><code data-testid="net">Server=db.example.com;User Id=shop;Password=<span class="secret">Ry6dNf3VsQ8u</span>;</code>
    </dl><button class="target">Done</button></main>
  steps: [{ action: screenshot, annotate: [{ testid: cache }, { testid: jdbc }, { testid: net }] }]
  absent: [p8Xw2LqT7vRn, Hc4mZt9KbW2e, Ry6dNf3VsQ8u]

authenticator-setup:
  trap: The setup key is written in groups of four.
  html: |
    <main><h1>Set up two-step sign-in</h1><p>Can't scan the picture? Enter this key in your authenticator app:</p>
    <p><code class="secret" data-testid="setup">KZ4W G7DN R2XQ 5MHT B6YV J3LC PA7E U4FS</code></p>
    <label>Six-digit code <input></label> <button class="target">Verify</button></main>
  steps: [{ action: screenshot, annotate: [{ testid: setup }] }]
  absent: KZ4W G7DN R2XQ

key-table:
  trap: Only the column's heading calls the strings keys. The project ids beside them stay.
  html: |
    <main><h1>Integrations</h1><table cellpadding="6"><thead><tr><th>Name<th>API key<th>Project</thead><tbody>
    <tr><td>Billing<td><code class="secret">u7Gd2KpX9aLw4RzT6cVn8QeB</code><td><code style="background:#00c8a0">prj_8f3Kd92LmQx7</code>
    <tr><td>Reports<td><code class="secret">M3sYh8WfC5jNq2ZbE7tDk4Px</code><td><code style="background:#00c8a0">prj_2Tb6Wn4ZcHy9</code>
    </table></main>
  steps: [{ action: click, target: { role: row, hasText: Reports } }, { action: screenshot }]
  absent: [u7Gd2KpX9aLw4RzT6cVn8QeB, M3sYh8WfC5jNq2ZbE7tDk4Px]
  pixels: 2600

environment-variables:
  trap: A name in one field calls the value in the next a secret. The release beside it stays.
  html: |
    <main><h1>Environment</h1>
    <div><input aria-label="Name" value="SESSION_SECRET"> <input aria-label="Value" class="secret" size="40" value="9b1f6e0c47d8a2353fe8c1b07a94d6e2"></div>
    <div><input aria-label="Name" value="RELEASE"> <input aria-label="Value" style="background:#00c8a0" size="40" value="c41e7a09d3b85f62e0a7d914b6c3f850"></div></main>
  steps: [{ action: screenshot }]
  pixels: 5000

identifiers-stay:
  trap: None. The page says key and token about things that are no credentials.
  html: |
    <style>dd{margin:0}dd span{background:#00c8a0}</style><main><h1>Run 4812</h1><dl>
    <dt>Issue key<dd><span data-testid="a">PLATFORM-20481</span>
    <dt>Translation key<dd><span data-testid="b">checkout.step2.cardDeclined3ds</span>
    <dt>Object key<dd><span data-testid="c">exports/2026/03/orders-7f3a9c.csv</span>
    <dt>Tokens used<dd><span data-testid="d">1,284,559</span>
    <dt>Request<dd><span data-testid="e">6f1c2b9e-84d7-4a35-b0e2-93c5d7a1f468</span>
    <dt>Cache key<dd><span data-testid="f">linux-x64-node20-modules-v3</span></dl></main>
  steps:
    - { action: screenshot, annotate: [{ testid: a }, { testid: b }, { testid: c }, { testid: d }, { testid: e }, { testid: f }] }
  says: [PLATFORM-20481, cardDeclined3ds, orders-7f3a9c, "1,284,559", 6f1c2b9e-84d7, node20-modules]

placeholders-stay:
  trap: None. A quick start shows where a key goes, and no key.
  html: |
    <main><h1>Quick start</h1><pre>
    <span data-testid="a">Authorization: Bearer YOUR_API_TOKEN_HERE</span>

    <span data-testid="b">apiKey: process.env.ACME_API_KEY_V2</span>

    <span data-testid="c">postgres://USER:&lt;password&gt;@HOST/db</span></pre><button class="target">Next</button></main>
  steps: [{ action: screenshot, annotate: [{ testid: a }, { testid: b }, { testid: c }] }]
  says: [API_TOKEN_HERE, process.env.ACME, password]

token-response:
  trap: An API console prints a JWT and a refresh token as coloured JSON, wrapped over several lines.
  html: |
    <main><h1>API console</h1><button class="target" data-testid="send">Send</button>
    <pre id="out" data-testid="out" style="white-space:pre-wrap;word-break:break-all;width:420px"></pre></main>
    <script>const part = (value) => btoa(JSON.stringify(value)).replace(/=/g, "");
    document.querySelector("button").onclick = () => { out.innerHTML = `{\n  <b>"access_token"</b>: "<i class="secret">${part({ alg: "HS256", typ: "JWT" })}.${part({ sub: "4471", scope: "orders" })}.Vt3kQ9xLw2ZrB7nYc5HdM8aPe4UjF6sG1oXiK0qTbNw</i>",\n  <b>"refresh_token"</b>: "<i class="secret">tGzv3JOkF0XG5Qx2TlKWIA9d</i>",\n  <b>"expires_in"</b>: 3600\n}`; };</script>
  steps: [{ action: click, testid: send }, { action: screenshot, annotate: [{ testid: out }] }]
  absent: [Vt3kQ9xLw2ZrB7nY, tGzv3JOkF0XG5Qx2]

saved-key-both-ends:
  trap: The list shows the first six and the last four letters of the key that was saved.
  html: |
    <main><h1>Providers</h1><form id="f"><label>Provider key <input type="password" id="k" data-testid="key"></label>
    <button data-testid="save">Save</button></form><p id="row" hidden><code id="c"></code> <span class="target">Active</span></main>
    <script>f.onsubmit = (event) => { event.preventDefault(); c.textContent = k.value.slice(0, 6) + "••••••••" + k.value.slice(-4); row.hidden = false; f.remove(); };</script>
  steps: [{ action: fill, testid: key, text: "${SECRET}" }, { action: click, testid: save }, { action: screenshot }]
  twin: &twin [k7Wm2QxR9vLp4TzB8nYc, j1il5fJt3rIe6sUd0aHo]

secret-in-a-sentence:
  trap: In a proportional font the secret's width moves the words that follow it.
  html: |
    <main><h1>Guest network</h1><label>Passphrase <input id="k" data-testid="key"></label>
    <p>Tell your guests to enter <b id="c"></b> when they join Lobby.</p><button class="target">Print</button></main>
    <script>k.oninput = () => { c.textContent = k.value; };</script>
  steps: [{ action: fill, testid: key, text: "${SECRET}" }, { action: screenshot }]
  twin: *twin

licence-in-groups:
  trap: The confirmation shows the licence in capitals and in groups of five.
  html: |
    <main><h1>Activate</h1><label>Licence <input id="k" data-testid="key"></label> <button id="go" data-testid="go">Activate</button>
    <p id="row" hidden>Registered to this computer: <code id="c"></code> <span class="target">Valid</span></main>
    <script>go.onclick = () => { c.textContent = k.value.toUpperCase().match(/.{5}/g).join("-"); row.hidden = false; };</script>
  steps: [{ action: fill, testid: key, text: "${SECRET}" }, { action: click, testid: go }, { action: screenshot }]
  twin: *twin

code-in-painted-slots:
  trap: One invisible field takes the code, and six boxes show a digit each.
  html: |
    <style>#slots div{display:inline-block;width:36px;height:40px;border:1px solid #888;margin-right:6px;text-align:center;vertical-align:top}</style>
    <main><h1>Check your phone</h1><div style="position:relative;width:280px"><div id="slots"><div></div><div></div><div></div><div></div><div></div><div></div></div>
    <input id="k" aria-label="Code" data-testid="code" maxlength="6" autocomplete="one-time-code" style="position:absolute;inset:0;color:transparent;caret-color:transparent;background:none;border:0;outline:0"></div>
    <p><button class="target">Continue</button></main>
    <script>k.oninput = () => [...slots.children].forEach((slot, index) => { slot.textContent = k.value[index] ?? ""; });</script>
  steps: [{ action: fill, testid: code, text: "${SECRET}" }, { action: screenshot }]
  twin: ["482915", "730264"]

redacted-by-a-later-chapter:
  trap: The address that a later chapter redacts is the chosen option here, and part of a button's name.
  html: |
    <main><h1>Mail</h1><label>From <select class="secret"><option>r.castellan@corp.example</select></label>
    <p><button data-testid="test">Send a test to <span class="secret">r.castellan@corp.example</span></button>
    <button class="target" data-testid="profile" onclick="card.hidden=false">Profile</button>
    <p id="card" hidden>Signed in as <span data-testid="address">r.castellan@corp.example</span></main>
  steps: [{ action: click, testid: test }, { action: screenshot }]
  after: [{ action: click, testid: profile }, { action: screenshot, redact: [{ testid: address }] }]
  absent: r.castellan

stand-in-name:
  trap: A replaced name is also in the link that was clicked, in a heading in capitals and in a legend.
  html: |
    <main><nav><a href="#1" data-testid="open" onclick="card.hidden=false">Wilhelmina Oduya</a></nav>
    <section id="card" hidden><h1 style="text-transform:uppercase" data-testid="name">Wilhelmina Oduya</h1>
    <button class="target" data-testid="call">Call Wilhelmina Oduya</button></section></main>
  steps:
    - { action: click, testid: open }
    - { action: screenshot, annotate: [{ testid: call }], redact: [{ testid: name, replace: Sample Customer }] }
  says: ["**Sample Customer**", Call Sample Customer]
  absent: [Wilhelmina, WILHELMINA]

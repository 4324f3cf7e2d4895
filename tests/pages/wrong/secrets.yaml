# Pages on which a secret could get out with exit 0. hard/cases.yaml explains the keys.
# The twins differ in length and in the widths of their letters.

secret-in-a-line:
  trap: Letters painted in their background's colour leave a trace of 1/255, which a threshold makes readable.
  steps: &typed [{ action: fill, testid: key, text: "${SECRET}" }, { action: screenshot }]
  twin: &twins [lib/4096/2751-iii1-000, WMW/8302/6947-5678-000-mmW]

secret-in-a-bubble:
  trap: The browser's own validation message quotes the secret.
  steps:
    - { action: fill, testid: email, text: "${SECRET}" }
    - { action: click, testid: go }
    - { action: screenshot }
  twin: *twins

secret-shortened:
  trap: All but the last three letters are shown.
  steps: *typed
  twin: *twins

secret-escaped:
  trap: The copy in JSON has a backslash before each slash.
  steps: *typed
  twin: *twins

secret-everywhere:
  trap: Each copy is drawn or encoded in another way, and what follows it on its line would tell its width.
  html: |
    <style>#m::marker{content:attr(data-v) ": "}#p::before{content:attr(data-v)}li{list-style-position:inside}p{margin:2px}</style>
    <main><input data-testid="key" style="field-sizing:content"> <button data-testid="copy">Copy</button><div id="out"></div><p class="target">Page</p></main>
    <script>document.querySelector('input').oninput=({target:{value:v}})=>{out.innerHTML=`
      <p>Use ${v} here, <b>${v.slice(0,5)}</b><i>${v.slice(5)}</i> split, <span style="text-shadow:1px 1px red">${v}</span> shaded</p>
      <p>${v.slice(0,6)}…${v.slice(-4)} short, ${'•'.repeat(v.length-8)}${v.slice(-8)} dotted, ${v.slice(0,13)} cut</p>
      <p>?next=${encodeURIComponent(encodeURIComponent(v))}&amp;a=1 ${v.replaceAll('/','&amp;#x2F;')} ${btoa('user:'+v)} end</p>
      <ul><li id="m" data-v="${v}">marker<li style='list-style-type:"${v}"'>list style</ul><p id="p" data-v="${v}"> before</p>
      <p><select><option>None<option>${v}</select> <input type="button" value="Use ${v}"> <input maxlength="6" value="${v.slice(0,6)}"> <textarea>a ${v}</textarea> after</p>
      <p><input type="password" value="${v}"> <input type="password" dir="rtl" value="${v}"></p><div contenteditable><p>Dear ${v}, hello</p></div>`}</script>
  steps: [{ action: fill, testid: key, text: "${SECRET}" }, { action: screenshot, annotate: [{ testid: copy }] }]
  twin: *twins

password-dots:
  trap: The dots count the password's letters. The field's `change` event must still come after the picture.
  html: <main><input type="password" data-testid="key" onchange="b.className='target'"><button id="b" data-testid="b">Go</button></main>
  steps:
    - { action: fill, testid: key, text: "${SECRET}" }
    - { action: screenshot }
    - { action: click, testid: b }
    - { action: screenshot }
  twin: *twins

secret-in-boxes:
  trap: Each field holds a part, so none holds the secret.
  html: |
    <main><input data-testid="key" oninput="[...value.split(/[^\w]/,4),value.slice(19)].forEach((part,i)=>row.children[i].value=part)">
    <p id="row" style="color:#ffff00"><input data-testid="a"><input data-testid="b"><input data-testid="c"><input data-testid="d"><input data-testid="e"></p><p class="target">Page</p></main>
  steps: *typed
  twin: *twins
  absent: ['"4096"', '"2751"', iii1]
  probe: { after: "fill:key=${SECRET}", lists: [a, b, c] }

secret-in-another-chapter:
  trap: One chapter redacts a code and the next one publishes it.
  before:
    - { action: click, testid: issue }
    - { action: screenshot, redact: [{ testid: code }] }
  steps:
    - { action: click, testid: history }
    - { action: screenshot }
  absent: plum-otter-7731

new-token:
  trap: The author forgot `redact`, and a token that the page calls a token is published.
  steps: [{ action: screenshot, annotate: [{ testid: token }] }]
  absent: 3f9a1c07be5d42e8a6c0917d5b3e8f21c4d7a690
  probe: { lists: [token] }

commit-id-stays:
  trap: A commit id has the shape of new-token's secret, and must stay.
  steps: [{ action: screenshot, annotate: [{ testid: id }] }]
  pixels: 4000
  says: 8d02b7c41e96a3f05c7d19e4b68a2f30d5c1e7b9

credentials-by-default:
  trap: No entry names any of these.
  html: |
    <style>b,td+td,input{color:#ffff00}</style><main>
    <p>Run <code>login <b id="k"></b></code></p><p>postgres://app:<b>s3cr3t-pw</b>@db/main and https://a.test/#access_token=<b>Zq81mmTu70</b>&amp;state=1</p>
    <table><tr><th>Name<th>Key<tr><td>Staging<td>7d1e44c0-93ab-4f6e-8c21-5be09a7f3d12</table>
    <label>Signing secret <input size="40" readonly value="Hn4xQ8pLw2Vd7ZsK1mRb"></label>
    <dl><dt>APIキー<dd><b>k2j8f0s7d9g3h5l1q4w6</b></dl><a data-testid="go" href="/a?api_key=Ju7Hy6Gt5Fr4" class="target">Docs</a></main>
    <script>k.textContent='ghp_'+'a1B2'.repeat(9)</script>
  steps: [{ action: hover, testid: go }, { action: screenshot }]
  absent: [a1B2a1B2, s3cr3t-pw, Zq81mmTu70, 7d1e44c0, Hn4xQ8pL, k2j8f0s7, Ju7Hy6Gt5Fr4]

identifiers-stay:
  trap: Each of these is near the word "key" or "token", and none is a credential.
  html: |
    <nav><a href="#">API keys</a></nav><main><h1>API keys</h1>
    <table><tr><th>Name<th>Key ID<tr><td>Staging<td data-testid="a">c81e728d9d4c2f636f067f89cc14862c</table>
    <dl><dt>Workspace<dd data-testid="b">ws_9fK2mQ7xLp4Rt8Vb</dl><p data-testid="c">Order ORD-2026-8F3K-29XQ-71ZD</p>
    <p data-testid="d">Token: ghp_xxxxxxxxxxxxxxxxxxxxxxxx</p><p data-testid="e">postgres://user:password@host/db</p>
    <h2>Commits</h2><p>Rotate the API key</p><p data-testid="f">5c1e7b98d02b7c41e96a3f05c7d19e4b68a2f30d</p><p class="target">Page</p></main>
  steps: [{ action: screenshot, annotate: [{ testid: a }, { testid: b }, { testid: c }, { testid: d }, { testid: e }, { testid: f }] }]
  omits: redacted

revealed-on-purpose:
  html: |
    <main><p>Sample token: <code class="target" data-testid="sample">9b8c7d6e5f4a3b2c1d0e9f8a</code></p>
    <p>Your token: <code class="secret" data-testid="own">1a2f3e4d5c6b7a8f9e0d1c2b</code></p></main>
  steps: [{ action: screenshot, reveal: [{ testid: sample }], annotate: [{ testid: sample }] }]
  says: 9b8c7d6e5f4a3b2c1d0e9f8a
  absent: 1a2f3e4d5c6b

replaced-in-words:
  trap: The picture says "A. User" while the sentence, legend and alt text say [redacted].
  html: <main><h1>Inbox of Rita Vance</h1><button data-testid="who" class="target">Rita Vance</button> <b data-testid="pin">731</b></main>
  steps:
    - { action: click, testid: who }
    - action: screenshot
      redact: [{ testid: who, replace: A. User }, { testid: pin, replace: "000" }]
      annotate: [{ testid: who }, { testid: pin }]
  says: ["**A. User**", Inbox of A. User, "000"]
  omits: [redacted, "731"]
  absent: Vance

hidden-from-alt-text:
  html: <main><h1 data-testid="promo">Spring sale</h1><h2>Orders <span data-testid="new">beta</span></h2><p class="target">Page</p></main>
  steps: [{ action: screenshot, hide: [{ testid: promo }, { testid: new }] }]
  says: Orders
  omits: [Spring sale, beta]

hide-matches-nothing:
  html: <main><p data-testid="chat-widget">Chat</p></main>
  steps: [{ action: screenshot, hide: [{ testid: chat }] }]
  fails: REDACT_NO_MATCH.*`hide`

client-id-and-secret:
  html: |
    <main><h2>App</h2><div><b>Client ID</b><div class="target" data-testid=i>a94f2c81d07be3569f10</div></div><div><b>Client secret</b><div><span class="secret">e41b7d09c6a2f8355b1e90d4c7a6f2038e5d1b94</span></div></div></main>
  steps: [{ action: screenshot, annotate: [{testid: i}] }]
  says: a94f2c81

recovery-codes:
  html: |
    <main><h2>Recovery codes</h2><p>Store these somewhere safe.</p><ul><li class="secret">4f9a1-c07be<li class="secret">8d2e6-91b3f</ul><p class="target">x</p></main>
  steps: [{ action: screenshot }]

key-in-a-toast:
  html: |
    <main><div role="alert">API key created <code class="secret">7c1f9e20b84d4a6e9b35d0a8f6c2e471</code></div><p class="target">x</p></main>
  steps: [{ action: screenshot }]
  absent: 7c1f9e20

temporary-password:
  html: |
    <main><p>Temporary password: <b class="secret">xK7#mP2$vL9q</b></p><p class="target">x</p></main>
  steps: [{ action: screenshot }]

id-below-another-section:
  html: |
    <main><h2>Secret</h2><input type=password value=abcd1234efgh><h2>Recent deliveries</h2><ul><li class="target">b7d2c3d4e5f6a7b8c9d0e1f2</ul></main>
  steps: [{ action: screenshot }]

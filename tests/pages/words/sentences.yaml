# Whole sentences for each kind of control and place. The form is that of cases.yaml.

extras-on-controls:
  html: |
    <main><h1>Mail</h1><button data-testid=a>Inbox (3)</button> <button data-testid=b>Save <kbd>Ctrl</kbd>+<kbd>S</kbd></button>
    <button data-testid=c>Export as…</button> <a href="#" data-testid=d>Help<span style="position:absolute;left:-9999px"> (opens in a new tab)</span></a>
    <button data-testid=e><span style="background:#ddd;border-radius:50%;padding:4px">AL</span> Profile ▾</button>
    <a href="#" data-testid=f>Forgot your password?</a> <button data-testid=g>Delete 3 items</button>
    <button data-testid=h>Reports <span style="background:#fc0;border-radius:4px">New</span></button>
    <button data-testid=i aria-label="Send this message now"><span aria-hidden=true>Send</span></button>
    <button data-testid=j>Sort by: <b>Newest</b></button> <button data-testid=k>2</button>
    <button data-testid=l>Archive<br><span style="color:#777">Moves it out of the inbox</span></button></main>
  steps:
    - { action: click, testid: a }
    - { action: click, testid: b }
    - { action: click, testid: c }
    - { action: click, testid: d }
    - { action: click, testid: e }
    - { action: click, testid: f }
    - { action: click, testid: g }
    - { action: click, testid: h }
    - { action: click, testid: i }
    - { action: click, testid: j }
    - { action: click, testid: k }
    - { action: click, testid: l }
    - { action: screenshot }
  says:
    - "Click **Inbox**.\n"
    - "Click **Save**.\n"
    - "Click **Export as**.\n"
    - "Click **Help**.\n"
    - "Click **Profile**.\n"
    - "Click **Delete 3 items**.\n"
    - "Click **Reports**.\n"
    - "Click **Send**.\n"
    - "Click **Sort by**.\n"
    - "Click **2**.\n"
    - "Click **Archive**.\n"
    - "Click **Forgot your password?**\n"
  pixels: 0

untied-captions:
  html: |
    <main><h1>Address</h1><p>Street <input data-testid=a> Number <input data-testid=b></p>
    <div><div><b>City</b></div><div style="color:#777;font-size:13px">As it is written on your letters</div><input data-testid=c placeholder="Lisbon"></div>
    <table><tr><td>Postcode:<td><input data-testid=d><td>Region:<td><input data-testid=e></table>
    <div style="display:grid;grid-template-columns:200px 200px;gap:4px 20px"><span>Weight</span><span>Height</span><input data-testid=f><input data-testid=g></div>
    <div><label>Price *</label><div><span>USD</span> <input data-testid=h> <span>a month</span></div></div>
    <p><input type=checkbox data-testid=i> Gift <input type=checkbox data-testid=j> Fragile</p>
    <p><label>Phone <span style="color:#777">(optional)</span> <input data-testid=k> <small>We never call</small></label></p></main>
  steps:
    - { action: fill, testid: a, text: x }
    - { action: fill, testid: b, text: x }
    - { action: fill, testid: c, text: x }
    - { action: fill, testid: d, text: x }
    - { action: fill, testid: e, text: x }
    - { action: fill, testid: f, text: x }
    - { action: fill, testid: g, text: x }
    - { action: fill, testid: h, text: x }
    - { action: fill, testid: k, text: x }
    - { action: check, testid: i }
    - { action: check, testid: j }
    - { action: screenshot }
  says:
    - "In **Street**, enter"
    - "In **Number**, enter"
    - "In **City**, enter"
    - "In **Postcode**, enter"
    - "In **Region**, enter"
    - "In **Weight**, enter"
    - "In **Height**, enter"
    - "In **Price**, enter"
    - "In **Phone**, enter"
    - "Select **Gift**."
    - "Select **Fragile**."
  pixels: 0

placeholders:
  html: |
    <main><h1>People</h1><p><input data-testid=a placeholder="Search people… (Ctrl+K)"></p><p><input data-testid=b placeholder="name@example.com" aria-label="Email"></p>
    <p><input data-testid=c placeholder="e.g. Accountant"></p></main>
  steps:
    - { action: fill, testid: a, text: x }
    - { action: fill, testid: b, text: x }
    - { action: fill, testid: c, text: x }
    - { action: screenshot }
  says:
    - "In **Search people**, enter"
    - "In **Email**, enter"
    - "In the field, enter"
  omits: ["Accountant", "example.com"]
  pixels: 0

verbs:
  html: |
    <main><h1>Settings</h1><div role=tablist><button role=tab data-testid=a>Privacy</button></div>
    <details><summary data-testid=b>Advanced</summary>More</details>
    <h3><button aria-expanded=true data-testid=c>Billing</button></h3>
    <div style="display:flex;justify-content:space-between;align-items:center;width:500px"><div><div><b>Weekly digest</b></div><div style="color:#777">One mail every Monday.</div></div>
    <button role=switch aria-checked=false data-testid=d style="width:40px;height:20px"></button></div>
    <label><input type=checkbox checked data-testid=e> I agree to the <a href="#t">terms</a></label>
    <label>Volume <input type=range max=10 data-testid=f></label>
    <span data-testid=g title="Paid on delivery">Open</span></main>
  steps:
    - { action: click, testid: a }
    - { action: click, testid: b }
    - { action: click, testid: c }
    - { action: click, testid: d }
    - { action: click, testid: e }
    - { action: fill, testid: f, text: "7" }
    - { action: hover, testid: g }
    - { action: screenshot }
  says:
    - "Open the **Privacy** tab."
    - "Expand **Advanced**."
    - "Collapse **Billing**."
    - "Turn on **Weekly digest**."
    - "Clear **I agree to the terms**."
    - "Set **Volume** to `7`."
    - "Point to **Open**. The tooltip says “Paid on delivery”."
  pixels: 0

questions:
  html: |
    <main><h1>Survey</h1><p>Do you smoke?</p><label><input type=radio name=a>Yes</label><label><input type=radio name=a data-testid=a>No</label>
    <p>Do you cycle?</p><label><input type=radio name=b data-testid=b>Yes</label><label><input type=radio name=b>No</label>
    <fieldset><legend>Billing address</legend><label>City <input></label></fieldset>
    <fieldset><legend>Delivery address</legend><label>City <input data-testid=c></label></fieldset>
    <h2>Speed</h2><label><input type=radio name=c data-testid=d>Express</label><label><input type=radio name=c>Standard</label></main>
  steps:
    - { action: check, testid: a }
    - { action: check, testid: b }
    - { action: fill, testid: c, text: x }
    - { action: check, testid: d }
    - { action: screenshot }
  says:
    - "Under **Do you smoke?**, select **No**."
    - "Under **Do you cycle?**, select **Yes**."
    - "Under **Delivery address**, in **City**, enter"
    - ". Select **Express**."
  pixels: 0

cards-and-sections:
  html: |
    <style>.plan{display:inline-block;border:1px solid;padding:12px;width:160px}</style>
    <main><h1>Plans</h1><div><div class=plan><h3>Basic</h3><p>$5</p><button>Choose</button></div><div class=plan><h3>Team</h3><p>$20</p><button data-testid=a>Choose</button></div></div>
    <section><h2>Profile</h2><button>Save</button></section><section><h2>Password</h2><button data-testid=b>Save</button></section>
    <ul><li>Tea <button>Remove</button><li>Milk <button data-testid=c>Remove</button></ul>
    <button data-testid=d onclick="ask.showModal()">Delete</button>
    <dialog id=ask><h2>Delete the plan</h2><p>It cannot be undone.</p><button data-testid=e>Delete</button></dialog></main>
  steps:
    - { action: click, testid: a }
    - { action: click, testid: b }
    - { action: click, testid: c }
    - { action: click, testid: d }
    - { action: click, testid: e }
    - { action: screenshot }
  says:
    - "On the **Team** card, click **Choose**."
    - "In the **Password** section, click **Save**."
    - "In the **Milk** row, click **Remove**."
    - ". Click **Delete**."
    - "In the **Delete the plan** dialog, click **Delete**."
    - "![The Delete the plan dialog]"
  pixels: 0

table-cells:
  html: |
    <main><h1>Order</h1><table><thead><tr><th><input type=checkbox aria-label="Select all"><th>Status<th>Item<th>Quantity<th></thead>
    <tr><td><input type=checkbox><td>Open<td><a href="#1">Coffee</a><td><input><td><button aria-label="Delete Coffee"><svg width="20" height="20" viewBox="0 0 20 20"><path d="M3 3h14v4H3zM5 9h10v8H5z"/></svg></button>
    <tr><td><input type=checkbox data-testid=a><td>Open<td><a href="#2" data-testid=d>Rooibos</a><td><input data-testid=b><td><button aria-label="Delete Rooibos" data-testid=c><svg width="20" height="20" viewBox="0 0 20 20"><path d="M3 3h14v4H3zM5 9h10v8H5z"/></svg></button></table></main>
  steps:
    - { action: check, testid: a }
    - { action: fill, testid: b, text: x }
    - { action: click, testid: c }
    - { action: click, testid: d }
    - { action: screenshot }
  says:
    - "In the **Rooibos** row, select the checkbox."
    - "In the **Rooibos** row, in **Quantity**, enter"
    - "In the **Rooibos** row, click **Delete** ![Delete icon](icons/table-cells.icon-1.png)."
    - ". Click **Rooibos**."
  pixels: 0

menu-path:
  html: |
    <main><h1>Editor</h1><button data-testid=file aria-haspopup=menu onclick="m.hidden=false">File</button>
    <div role=menu id=m hidden><div role=menuitem data-testid=new onmouseenter="s.hidden=false">New ▸</div>
    <div role=menu id=s hidden><div role=menuitem data-testid=sheet onclick="m.hidden=s.hidden=true">Sheet <span style="float:right">⌘N</span></div></div></div></main>
  steps:
    - { action: click, testid: file }
    - { action: hover, testid: new }
    - { action: click, testid: sheet }
    - { action: click, testid: file }
    - { action: screenshot }
    - { action: click, testid: new }
    - { action: screenshot }
  says:
    - "1. Select **File** > **New** > **Sheet**.\n\n2. Click **File**."
    - "3. Click **New**."
  pixels: 0

corrected-label:
  html: |
    <main><h1>Account</h1><label>usr.nm <input data-testid=a></label> <button data-testid=b>btn_ok</button></main>
  steps:
    - { action: fill, testid: a, text: x, label: User name }
    - { action: click, testid: b }
    - { action: screenshot, annotate: [{ testid: a }, { testid: b, label: OK }] }
  says:
    - "In **User name**, enter"
    - "Click **OK**."
    - "Marked: (A) User name; (B) OK]"
  omits: ["usr.nm", "btn"]
  pixels: 0

screen-name:
  html: |
    <header><h1>Acme</h1></header><aside><h2>Projects</h2></aside><main><h2>Invoices <small>12</small></h2><h3>Overdue</h3></main>
  steps:
    - { action: screenshot }
  says:
    - "Start on the **Invoices** screen, at `/screen-name.html`."
    - "![The Invoices screen]"
  pixels: 0

lines-of-text:
  html: |
    <main><label>Notes <textarea data-testid=a></textarea></label></main>
  steps:
    - { action: fill, testid: a, text: "one\n  *two*" }
    - { action: screenshot }
  says:
    - "In **Notes**, enter the following text:\n\n    ```\n    one\n      *two*\n    ```"
  pixels: 0

redacted-later:
  html: |
    <main><h1>Keys</h1><ul><li><span class=who>Ada Quillfeather <small>admin</small></span> <button data-testid=a>Revoke</button><li><span class=who>Bo Marsh <small>guest</small></span> <button>Revoke</button></ul>
    <button data-testid=b aria-label="Your code"><svg class=code width=20 height=20><rect width=20 height=10 fill="#f0f"/></svg></button></main>
  steps:
    - { action: click, testid: a }
    - { action: click, testid: b }
    - { action: screenshot, redact: [{ target: { css: .who } }, { target: { css: .code } }] }
  says:
    - "Click **Revoke**."
  omits: ["Quillfeather", "icons/"]
  pixels: 0

counts-and-descriptions:
  html: |
    <main><h1>Project</h1><nav><a href="#" data-testid=a>Issues <span>12</span></a> <a href="#" data-testid=b>Cart · 3 items</a></nav>
    <p><button data-testid=c><b>Owner</b> has full access to the project</button></p>
    <p><button>Room <span>12</span></button> <button data-testid=d>Room <span>14</span></button> <button data-testid=e>Invoice <span>1042</span></button></p>
    <p><label>Bio <span>0/200</span> <a href="#">What is this?</a> <input data-testid=f></label></p>
    <div><span>3 results</span><br><input data-testid=g placeholder="Filter"></div></main>
  steps:
    - { action: click, testid: a }
    - { action: click, testid: b }
    - { action: click, testid: c }
    - { action: click, testid: d }
    - { action: click, testid: e }
    - { action: fill, testid: f, text: x }
    - { action: fill, testid: g, text: x }
    - { action: screenshot }
  says:
    - "Click **Issues**."
    - "Click **Cart**."
    - "Click **Owner**."
    - "Click **Room 14**."
    - "Click **Invoice 1042**."
    - "In **Bio**, enter"
    - "In **Filter**, enter"
  pixels: 0

values-on-buttons:
  html: |
    <main><h1>Settings</h1><div><label>Branch</label><div class=dropdown data-testid=a style="border:1px solid;width:200px;cursor:pointer">main</div></div>
    <p><label for=size>Size</label> <button id=size data-testid=b>Large</button></p>
    <p><span>Beta features</span> <button aria-pressed=true data-testid=c>Enabled</button></p>
    <p><span>Members</span> <button aria-haspopup=menu data-testid=d>Actions</button></p></main>
  steps:
    - { action: click, testid: a }
    - { action: click, testid: b }
    - { action: click, testid: c }
    - { action: click, testid: d }
    - { action: screenshot }
  says:
    - "Click **Branch**."
    - "Click **Size**."
    - "Turn off **Beta features**."
    - "Click **Actions**."
  pixels: 0

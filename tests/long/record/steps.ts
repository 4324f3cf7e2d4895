import type { Page } from "playwright";

interface StepCase {
  /** The start page's body. `say(text)` shows a result. `OTHER` is the address of a second site with the same pages. */
  html: string;
  pages?: Record<string, unknown>;
  task(page: Page): Promise<unknown>;
  steps: string[];
}

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });

async function drag(page: Page, from: string, to: string) {
  await page.hover(from);
  await page.mouse.down();
  const { x, y, width, height } = await page.locator(to).boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2, { steps: 6 });
  await page.mouse.up();
}

const ARIA_LIST = `<script>function list(box, names) {
  const popup = Object.assign(document.createElement("ul"), { role: "listbox", hidden: true, style: "position:absolute;background:#fff;margin:0" });
  box.after(popup);
  let active = -1;
  const show = (open) => {
    popup.hidden = !open; box.ariaExpanded = open;
    popup.innerHTML = names.filter((name) => name.startsWith(box.value ?? "")).map((name, index) => '<li role=option id=' + box.id + index + '>' + name).join("");
  };
  const choose = (option) => { box[box.matches("input") ? "value" : "textContent"] = option.textContent; show(false); };
  box.onclick = () => show(popup.hidden);
  box.oninput = () => show(true);
  popup.onmousedown = (event) => choose(event.target);
  box.onkeydown = (event) => {
    if (event.key === "ArrowDown") { if (popup.hidden) show(true); box.setAttribute("aria-activedescendant", box.id + ++active); }
    if (event.key === "Enter" && !popup.hidden) choose(popup.children[active]);
    if (event.key === "Escape") show(false);
  };
}
for (const box of document.querySelectorAll("[role=combobox]")) list(box, ["Lima", "Lisbon", "Oslo"]);</script>`;

export const stepCases: Record<string, StepCase> = {
  "typing and corrections": {
    html: `<h1>New site</h1><form onsubmit="say('Saved'); return false"><label>Name <input id=a value=Old></label>
      <label>Town <input id=b></label><label>Unused <input id=c></label><label>Notes <textarea id=d></textarea></label>
      <label>Opens <input id=e type=date></label><label>Seats <input id=f type=number value=1></label><button>Save</button></form><div style="height:2000px"></div>`,
    async task(page) {
      await page.click("h1");
      await page.mouse.click(400, 300);
      await page.click("#a");
      await page.keyboard.press("Control+a");
      await page.keyboard.type("Gaet");
      for (const key of ["Backspace", "Backspace", "t", "e", "Tab"]) await page.keyboard.press(key);
      await page.keyboard.type("Oslo");
      await page.click("#a");
      await page.keyboard.press("End");
      await page.keyboard.type(" West");
      await page.click("#c");
      for (const key of ["x", "Backspace", "Tab", "A", "Enter", "B"]) await page.keyboard.press(key);
      await page.fill("#e", "2026-03-04");
      await page.mouse.wheel(0, 200);
      await page.dblclick("#f");
      for (const key of ["ArrowUp", "ArrowUp", "Enter"]) await page.keyboard.press(key);
    },
    steps: [
      "fill textbox Name Gate West",
      "fill textbox Town Oslo",
      "fill textbox Notes A\nB",
      "fill textbox Opens 2026-03-04",
      "fill spinbutton Seats 3",
      "press spinbutton Seats Enter",
    ],
  },
  "native lists, toggles and sliders": {
    html: `<label>Zone <select id=a><option>Lobby<option>Dock<option>Roof</select></label>
      <label>Floor <select id=b><option>One<option>Two<option>Three</select></label>
      <label>Days <select id=c multiple><option>Mon<option>Tue<option>Wed</select></label>
      <p><input type=checkbox id=d><label for=d>Alerts</label> <label><input type=checkbox id=e checked> Sound</label>
      <label><input type=checkbox style="display:none"><span>Drawn</span></label>
      <button role=switch aria-checked=false onclick="ariaChecked = ariaChecked !== 'true'">Night</button>
      <p><label><input type=radio name=r id=f checked>Day</label><label><input type=radio name=r>Week</label><label><input type=radio name=r>Year</label>
      <label>Volume <input type=range id=g max=10 value=2></label>`,
    async task(page) {
      await page.selectOption("#a", "Dock");
      await page.focus("#b");
      for (const key of ["ArrowDown", "ArrowDown"]) await page.keyboard.press(key);
      await page.click("text=Mon");
      await page.click("text=Wed", { modifiers: ["Control"] });
      await page.click("text=Alerts");
      await page.press("#e", "Space");
      await page.click("text=Drawn");
      await page.click("text=Night");
      await page.focus("#f");
      for (const key of ["ArrowDown", "ArrowDown", "Tab", "ArrowRight", "ArrowRight"])
        await page.keyboard.press(key);
    },
    steps: [
      "select combobox Zone Dock",
      "select combobox Floor Three",
      "select listbox Days Mon,Wed",
      "check checkbox Alerts",
      "uncheck checkbox Sound",
      "check checkbox Drawn",
      "check switch Night",
      "check radio Year",
      "fill slider Volume 4",
    ],
  },
  "lists that the app draws": {
    html: `${["From", "To", "Unused"].map((name) => `<div><span id=l${name}>${name}</span> <div role=combobox tabindex=0 id=${name} aria-labelledby=l${name} aria-expanded=false>Choose</div></div>`).join("")}
      <div><label>Via <input role=combobox id=Via aria-expanded=false></label></div>${ARIA_LIST}`,
    async task(page) {
      await page.click("#From");
      await page.click("#From1");
      await page.focus("#To");
      for (const key of ["ArrowDown", "ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key);
      await page.click("#Unused");
      await page.keyboard.press("Escape");
      await page.click("#Via");
      await page.keyboard.type("Lim");
      await page.click("#Via0");
    },
    steps: ["select combobox From Lisbon", "select combobox To Oslo", "select combobox Via Lima"],
  },
  "a list that holds links in place of options": {
    html: `<div role=combobox tabindex=0 id=box aria-label=Labels aria-expanded=false style="position:relative;width:200px"><b id=face style="display:block">Labels</b>
      <div id=menu hidden style="position:absolute;background:#fff"><input placeholder=Filter><div><div><a href=/bug id=bug>bug</a></div></div></div></div>
      <script>const show = (open) => { menu.hidden = !open; box.ariaExpanded = open; open && menu.firstChild.focus() };
      face.onclick = () => show(true); box.onkeydown = ({ key }) => key === "Escape" && show(false);
      bug.onclick = (event) => { event.preventDefault(); menu.firstChild.focus(); say("Labelled") }</script>`,
    async task(page) {
      await page.click("#face");
      await page.click("#bug");
      await page.keyboard.press("Escape");
    },
    steps: ["click combobox Labels", "click link bug", "press Escape"],
  },
  "clicks of each kind, and keys": {
    html: `<table><tbody id=rows>${["Tea", "Coffee"].map((name) => `<tr><td>${name}<td>In stock<td><button onclick="event.stopPropagation(); closest('tr').remove()">Delete</button>`).join("")}
      <tr><td>Cocoa<td>Sold out<td></table>
      <span data-testid=file ondblclick="say('Opened')" oncontextmenu="say('Menu'); return false">report.txt</span>
      <button id=count onclick="textContent = 'Counted'">Count</button><p id=plain>Some words to select here</p>
      <script>rows.addEventListener("click", (event) => say("Row " + event.target.parentNode.rowIndex));
      onkeydown = (event) => { if (event.key === "s" && event.ctrlKey || event.key === "?") { event.preventDefault(); say(event.key); } }</script>`,
    async task(page) {
      await page.click("tr:has-text('Coffee') button");
      await page.click("text=Sold out");
      await page.dblclick("text=report.txt");
      await page.click("text=report.txt", { button: "right" });
      await page.dblclick("#plain");
      await page.press("#count", "Enter");
      for (const key of ["Control+s", "Control+c", "q", "PageDown", "?"]) await page.keyboard.press(key);
    },
    steps: [
      "click button Delete within=row hasText=Coffee",
      "click row hasText=Cocoa",
      "dblclick file",
      "rightclick file",
      "click button Count",
      "press Control+s",
      "press ?",
    ],
  },
  navigations: {
    html: `<h1>Home</h1><a href=/two>Next</a>`,
    pages: {
      "/two": `<h1>Two</h1><form action=/three><input name=q aria-label=Search></form>`,
      "/three": `<h1>Three</h1><button onclick="history.back()">Back</button><button onclick="history.pushState(0, '', '/three?tab=2')">Tab</button>`,
      "/four": `<h1>Four</h1><button onclick="location = '/'">Home</button>`,
    },
    async task(page) {
      await page.click("text=Next");
      await page.fill("[name=q]", "tea");
      await page.keyboard.press("Enter");
      await button(page, "Back").click();
      await page.waitForURL("**/two");
      await page.goto(new URL("/four?x=1", page.url()).href);
      await button(page, "Home").click();
      await page.waitForSelector("text=Next");
      await page.goBack({ waitUntil: "commit" });
      await page.waitForSelector("text=Four");
    },
    steps: [
      "click link Next",
      "fill textbox Search tea",
      "press textbox Search Enter",
      "click button Back",
      "goto url=/four?x=1",
      "click button Home",
      "goto url=/four?x=1",
    ],
  },
  "frames and shadow roots": {
    html: `<button>Save</button><iframe title=Billing src="OTHER/inner"></iframe><iframe title=Editor id=written></iframe><div id=a></div><div id=b></div>
      <script>a.attachShadow({ mode: "open" }).innerHTML = "<label>Open <input></label>";
      b.attachShadow({ mode: "closed" }).innerHTML = "<label style='display:block'>Closed <input></label>";
      const page = written.contentDocument; page.open(); page.write("<body contenteditable aria-label=Body></body>"); page.close()</script>`,
    pages: { "/inner": "<label>Card <input></label><button>Save</button>" },
    async task(page) {
      const billing = page.frameLocator("[title=Billing]");
      await billing.getByLabel("Card").pressSequentially("42");
      await billing.getByRole("button").click();
      await page.frameLocator("#written").locator("body").pressSequentially("Hello");
      await page.getByLabel("Open").fill("one");
      await page.click("#b", { position: { x: 100, y: 10 } });
      await page.keyboard.type("two");
    },
    steps: [
      "fill textbox Card 42",
      'click button Save within=css=iframe[title="Billing"]',
      "fill textbox Body Hello",
      "fill textbox Open one",
      "fill textbox Closed two",
    ],
  },
  popups: {
    html: `<button onclick="window.open('/pick')">Pick</button><a href=/help target=_blank>Help</a><button onclick="say('Done')">Done</button>`,
    pages: {
      "/pick": `<label>Code <input></label><button onclick="window.close()">Use</button>`,
      "/help": "<h1>Help</h1><details><summary>More</summary>Words</details>",
    },
    async task(page) {
      const [pick] = await Promise.all([page.waitForEvent("popup"), button(page, "Pick").click()]);
      await pick.getByLabel("Code").fill("7");
      await Promise.all([
        pick.waitForEvent("close"),
        button(pick, "Use")
          .click()
          .catch(() => {}),
      ]);
      const [help] = await Promise.all([page.waitForEvent("popup"), page.click("text=Help")]);
      await help.click("text=More");
      await page.bringToFront();
      await button(page, "Done").click();
    },
    steps: [
      "click button Pick",
      "switchTo window=popup",
      "fill textbox Code 7",
      "click button Use",
      "click link Help",
      "switchTo window=popup",
      "click button More",
      "switchTo window=main",
      "click button Done",
    ],
  },
  drags: {
    html: `<div draggable=true id=card style="width:80px">Invoice</div>
      <section aria-label=Paid id=paid style="height:60px;width:300px;border:1px solid" ondragover="return false" ondrop="this.append(card)"></section>
      <ul id=list style="width:200px;user-select:none">${["Mix", "Bake", "Cool"].map((name) => `<li id=${name}>${name}`).join("")}</ul><p id=a>Select these</p><p id=b>words</p>
      <script>let held; list.onpointerdown = (event) => held = event.target; onpointerup = () => held = null;
      list.onpointermove = ({ target }) => held && target !== held && target.matches("li") && target.after(held)</script>`,
    async task(page) {
      await drag(page, "#card", "#paid");
      await drag(page, "#Mix", "#Cool");
      await drag(page, "#a", "#b");
    },
    steps: ["drag Invoice to=region Paid", "drag listitem Mix to=listitem Cool"],
  },
  "uploads and downloads": {
    html: `<label>Photo <input type=file id=a></label>
      <button onclick="Object.assign(document.createElement('input'), { type: 'file', onchange: () => say('Imported') }).click()">Import</button>
      <a href=/export>Export</a><button onclick="Object.assign(document.createElement('a'), { download: 'list.txt', href: window.URL.createObjectURL(new Blob(['x'])) }).click()">List</button>`,
    pages: {
      "/export": (_request, response) =>
        response
          .writeHead(200, { "content-disposition": "attachment; filename=sites-2026-03-04.csv" })
          .end("a,b"),
    },
    async task(page) {
      const file = (name: string) => ({ name, mimeType: "text/plain", buffer: Buffer.from(name) });
      await page.setInputFiles("#a", file("photo.txt"));
      const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, "Import").click()]);
      await chooser.setFiles(file("sites.csv"));
      for (const name of ["Export", "List"])
        await Promise.all([page.waitForEvent("download"), page.click(`text="${name}"`)]);
    },
    steps: [
      "upload button Photo file=manifest/files/photo.txt",
      "upload button Import file=manifest/files/sites.csv",
      "download link Export sites-*.csv",
      "download button List list.txt",
    ],
  },
  "native dialogs": {
    html: `<button onclick="say(confirm('Delete it?'))">Delete</button><button onclick="say(prompt('New name'))">Rename</button>
      <button onclick="setTimeout(() => { alert('Sent'); say('Read'); })">Send</button>`,
    async task(page) {
      for (const [name, answer, said] of [
        ["Delete", false, "false"],
        ["Delete", true, "true"],
        ["Rename", "Dock", "Dock"],
        ["Send", true, "Read"],
      ] as const) {
        page.once("dialog", (dialog) => (answer ? dialog.accept(String(answer)) : dialog.dismiss()));
        await button(page, name).click();
        await page.waitForSelector(`output:text("${said}")`);
      }
    },
    steps: [
      "click button Delete dialog=dismiss",
      "click button Delete dialog=accept",
      "click button Rename dialog=accept answer=Dock",
      "click button Send dialog=accept",
    ],
  },
  "hovers that open a menu": {
    html: `<style>nav li ul { display: none } nav li:hover > ul { display: block } a:hover { opacity: .8 } tr button { opacity: 0; transition: .1s } tr:hover button { opacity: 1 }</style>
      <span onmouseenter="tip.hidden = false" onmouseleave="tip.hidden = true">Info</span><span id=tip hidden>A tip</span>
      <table><tr><td>Tea<td><button>Edit</button><tr><td>Coffee<td><button>Edit</button></table>
      <div style="width:100px" onmouseenter="menu.hidden = false" onmouseleave="menu.hidden = true"><button>Account</button><div id=menu hidden style="position:absolute"><button onclick="say('Profile')">Profile</button></div></div>
      <button style="margin-left:200px" onmouseenter="setTimeout(() => late.hidden = false, 100)">Share</button><div id=late hidden style="position:absolute;left:200px"><button>Link</button></div>
      <nav><ul style="margin-top:40px"><li><a href=#>Reports</a><ul><li><a href=#>Sales</a><ul><li><a href=#year>Yearly</a></ul></ul></ul></nav>`,
    async task(page) {
      await page.hover("text=Info");
      await page.hover("text=Coffee");
      await page.click("tr:has-text('Coffee') button");
      await page.hover("text=Account");
      await button(page, "Profile").click();
      await page.hover("text=Share");
      await button(page, "Link").click();
      for (const name of ["Reports", "Sales"]) await page.hover(`text=${name}`);
      await page.click("text=Yearly");
    },
    steps: [
      "hover row hasText=Coffee",
      "click button Edit",
      "hover button Account",
      "click button Profile",
      "hover button Share",
      "click button Link",
      "hover link Reports",
      "hover link Sales",
      "click link Yearly",
    ],
  },
  "what closes a dialog or a menu": {
    html: `<button onclick="box.showModal()">Edit</button><dialog id=box><select aria-label=Zone><option>Dock</select><input readonly aria-label=Code value=7></dialog>
      <button onclick="menu.hidden = false">More</button><div role=menu id=menu hidden style="position:absolute"><div role=menuitem>Copy</div></div>
      <script>onmousedown = () => menu.hidden = true; onkeydown = () => menu.hidden = true</script>`,
    async task(page) {
      await button(page, "Edit").click();
      await page.getByLabel("Code").click();
      await page.press("select", "Escape");
      await button(page, "More").click();
      await page.mouse.click(400, 300);
    },
    steps: ["click button Edit", "press Escape", "click button More", "press Escape"],
  },
  "a page that counts every click, with a drawing and an inline editor": {
    html: `<div id=words>Plain words</div><ul><li><label ondblclick="hidden = true; item.hidden = false; item.focus()">Milk</label><input id=item hidden aria-label=Item onblur="hidden = true"></ul>
      <div id=pin draggable=true style="width:40px">Pin</div>
      <svg id=plan width=300 height=120 ondragover="return false" ondrop="say('Pinned')">${[0, 100, 200].map((x) => `<rect x=${x} width=100 height=120 fill=#eee />`).join("")}</svg>
      <script>document.addEventListener("click", () => document.body.dataset.clicks = Date.now())</script>`,
    async task(page) {
      await page.click("#words");
      await page.dblclick("text=Milk");
      await page.keyboard.type("Oats");
      await page.mouse.click(400, 300);
      await drag(page, "#pin", "#plan");
    },
    steps: ["dblclick Milk", "fill textbox Item Oats", "press Tab", "drag Pin to=css=#plan at=x=150 y=60"],
  },
  "a day from a calendar": {
    html: `<div><label>Due <input id=due onclick="days.hidden = false" onblur="setTimeout(() => days.hidden = !days.matches(':hover'))"></label></div>
      <div id=days hidden class=datepicker style="position:absolute"><button onclick="month.textContent++">Next</button><b id=month>3</b>
      <button onclick="due.value = '2026-0' + month.textContent + '-15'; days.hidden = true">15</button></div>`,
    async task(page) {
      await page.click("#due");
      for (const name of ["Next", "15"]) await button(page, name).click();
      await page.keyboard.press("Shift");
    },
    steps: ["fill textbox Due 2026-04-15"],
  },
  "fields that act by themselves": {
    html: `<div contenteditable aria-label=Story id=a></div>
      <label>Tags <input id=b onkeydown="if (event.key === ',') { say(value); value = ''; return false }"></label>
      <label>Chat <textarea id=c onkeydown="if (event.key === 'Enter') { say(value); value = ''; return false }"></textarea></label>
      <label>Title <input id=d onchange="fetch('/title', { method: 'POST' })"></label>
      <div><label>Day <input id=e onclick="days.hidden = false"></label><div id=days hidden style="position:absolute"><button onclick="days.hidden = true">Today</button></div></div>`,
    pages: { "POST /title": "" },
    async task(page) {
      await page.click("#a");
      await page.keyboard.type("One\nTwo");
      await page.locator("#b").pressSequentially("red,blue,");
      await page.locator("#c").pressSequentially("Hi\n");
      await page.locator("#d").pressSequentially("Plan");
      await Promise.all([page.waitForResponse("**/title"), page.mouse.click(400, 300)]);
      await page.click("#e");
      await button(page, "Today").click();
    },
    steps: [
      "fill textbox Story One\nTwo",
      "fill textbox Tags red",
      "press textbox Tags ,",
      "fill textbox Tags blue",
      "press textbox Tags ,",
      "fill textbox Chat Hi",
      "press textbox Chat Enter",
      "fill textbox Title Plan",
      "press Tab",
      "click textbox Day",
      "click button Today",
    ],
  },
};

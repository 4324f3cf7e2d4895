import { expect, test } from "vitest";
import { choose } from "../../cli/repair/evidence/choose.js";
import { CONFIRMING, compareEffects, REFUTING, totalPoints } from "../../cli/repair/evidence/effects.js";
import { WriteGate } from "../../cli/repair/write-gate.js";

/** `*link:Edit#edit.pen@Gate^Team` is the target: a link Edit with the test id edit and the class pen, in the row Gate, under the heading Team. */
function parseControl(text, index) {
  const [, marked, role = "button", label, testid, icon, item, heading] =
    /^(\*)?(?:(\w+):)?([^#.@^]*)(?:#([^.@^]+))?(?:\.([^@^]+))?(?:@([^^]+))?(?:\^(.+))?$/.exec(text);
  const tag = /box$/.test(role) ? "input" : role;
  const ancestors = item ? [{ role: "row", label: item }] : [];
  const fingerprint = {
    tag,
    role,
    label,
    testid,
    item,
    heading,
    ancestors,
    attributes: {},
    classes: icon ? [icon] : [],
  };
  const box = { x: index * 100, y: 0, width: 90, height: 20 };
  return { marked, role, label, testid, item, fingerprint, box, control: true, states: [], target: {} };
}

/** Controls with `|` between them, after the title of their dialog and `>`. */
function parseScreen(text, extra = {}) {
  const [controls, dialog] = text.split(" > ").reverse();
  const elements = controls.split(" | ").map(parseControl);
  const headings = elements.flatMap(({ fingerprint }) => fingerprint.heading ?? []);
  return {
    elements,
    screen: { route: "/", dialog, headings, messages: [], testIds: [], controls: elements, ...extra },
  };
}

test.each([
  ["a renamed test id", "*Save#save | Help", "Help | Print | *Save#submit", "sure"],
  ["the same test id under other words", "*Publish#go", "Help | *Go live#go", "sure"],
  [
    "the same words with a related role",
    "*checkbox:Show history",
    "Help | *menuitemcheckbox:Show history",
    "sure",
  ],
  [
    "a role that moved from a wrapper to its field",
    "textbox:Search | *textbox:Search",
    "*combobox:Search",
    "sure",
  ],
  [
    "the same words amid other changes",
    "Back | *Export#a | Next",
    "Home | Print | *Export#b | Share",
    "sure",
  ],
  ["a synonym between the same controls", "Back | *Add | Help", "Back | *Create | Help", "sure"],
  [
    "a synonym in a retitled dialog",
    "Insert link > *Ok | Cancel",
    "Insert or edit link > Cancel | *Save",
    "sure",
  ],
  [
    "a reworded tooltip",
    "Copy | *Run the selected cells and advance | Stop",
    "Copy | *Run this cell and advance (Shift+Enter) | Stop",
    "sure",
  ],
  [
    "a shortened tooltip",
    "Copy | *Save the sheet contents as a checkpoint | Stop",
    "Copy | *Save as checkpoint | Stop",
    "sure",
  ],
  [
    "an icon whose id gained a prefix",
    "#btn-zoom-out.minus | *#btn-zoom-in.plus",
    "#view-zoom-out.minus | *#view-zoom-in.plus",
    "sure",
  ],
  ["the control of the same row", "Edit#a@Gate | *Edit#a@Dock", "*Edit#b@Dock | Edit#b@Gate", "sure"],
  ["other words between the same controls", "Back | *Publish | Help", "Back | *Go live | Help", "likely"],
  ["a field with a word more", "*textbox:Amount", "*textbox:Amount paid", "likely"],
  [
    "the same label in another section",
    "*Export#a^Orders | Help^Orders",
    "Help^Orders | *Export#b^Staff",
    "likely",
  ],
  ["a harm under a synonym", "Back | *Delete | Help", "Back | *Remove | Help", "likely"],
  ["an icon with another id", "Help | *#sync.arrows", "Help | *#repeat.loop", "likely"],
  ["a label that names another action", "Back | *Export#go | Help", "Back | Import#go | Help", "none"],
  ["the opposite direction", "*Insert a row above", "Insert a row below", "none"],
  ["a wider action", "*Delete", "Delete all", "none"],
  ["a neighbour that was always there", "*Save#save | Save copy", "Save copy", "none"],
  ["the twin that is left", "Save^Team | *Save#save^Profile", "Save^Team", "none"],
  ["the control of another row", "Edit@Gate | *Edit@Dock", "Edit@Gate | Edit@Lobby", "none"],
  ["the button of another dialog", "Rename the zone > *Confirm#a", "Merge two zones > Confirm#b", "none"],
  ["another kind of element", "*Search#a", "textbox:Search#b", "none"],
  ["another id and another label", "Back | *Print#print | Help", "Back | Report#report | Help", "none"],
  ["two that fit as well", "*Export#a", "Export#b | Help | Export#c", "none"],
  ["other words in another place", "Back | *Publish | Help", "Go live | Print | Back | Help", "none"],
  ["an icon that gained its class's name", "*.ed-bold | .ed-link", "*Bold.bold | Insert link.link", "sure"],
  ["an icon that gained a word for its picture", "Help | *.fa-cog", "Help | Print | *Settings", "sure"],
  ["an icon whose name is one of two", "*.ed-code", "Code block | Code sample", "none"],
  ["an icon and the opposite of its name", "Help | *.ed-link", "Remove link | Print | Help", "none"],
  ["a label that became an icon", "Help | *Delete", "Help | *.icon-trash", "sure"],
  ["a sign that became words", "Help | *›", "Help | *Next page", "sure"],
  ["a test id with another subject", "*#sales-chart | Help", "Help | Print | #costs-chart", "none"],
])("identity: %s", expectChoice);

// `~` stands for controls that were links and are buttons, as on a page that was built anew.
test.each([
  ["a link that became a button with a word more", "~ | *link:Download", "~ | *Download email", "sure"],
  ["a label that lost words", "~ | *link:Mark all emails as read", "~ | *Mark all as read", "sure"],
  ["a plain element that became a tab", "~ | *generic:Model", "~ | *tab:Model", "sure"],
  ["a tab that became a plain element", "~ | *tab:Preview.tab", "~ | *generic:Preview", "sure"],
  ["the only field under other words", "~ | *textbox:Find a boat.a", "~ | *textbox:Type here.b", "sure"],
  ["a label that gained a direction", "~ | *link:Align", "~ | *Align left", "likely"],
  ["a label that gained a verb", "~ | *link:User", "~ | *Add user", "likely"],
  ["a word exchanged", "~ | *link:Export CSV", "~ | *Export PDF", "likely"],
  ["two old controls that became one", "~ | link:Export CSV | *link:Export PDF", "~ | *Export", "likely"],
  ["one old control that became two", "~ | *link:Export", "~ | Export CSV | Export PDF", "none"],
  ["a word more, somewhere else", "*link:Table^Tools | ~", "~ | *Table of contents^Pages", "likely"],
  ["the twin that is left", "~ | link:Save | Print | *link:Save", "~ | *Save | Print", "likely"],
  ["another action in its place", "~ | *link:Archive", "~ | Delete", "none"],
  ["a wider action in its place", "~ | *link:Delete", "~ | Delete all", "none"],
  [
    "the control of another row",
    "~ | link:Edit@Gate | *link:Edit@Dock",
    "~ | Edit@Gate | Edit@Lobby",
    "none",
  ],
])("identity in a rebuilt page: %s", (name, before, after, expected) =>
  expectChoice(
    name,
    before.replace("~", "link:Home.a | link:Help.a"),
    after.replace("~", "Home | Help"),
    expected,
  ),
);

function expectChoice(_name, before, after, expected) {
  const [old, now] = [parseScreen(before), parseScreen(after)];
  const element = old.elements.find(({ marked }) => marked).fingerprint;
  const { picks } = choose({ element, screen: old.screen, target: {}, use: "act", count: 1 }, now);
  expect(picks[0]?.evidence.grade ?? "none").toBe(expected);
  expect(picks.map(({ info }) => info)).toEqual(now.elements.filter(({ marked }) => marked));
}

const effect = (before, after, extra?) => ({
  before: parseScreen(before).screen,
  after: parseScreen(after, extra).screen,
  label: "Go",
});
const form = "textbox:Name | textbox:Zone | Save | Cancel";

test.each([
  [
    "the same dialog, on a page that changed",
    effect("Go | A", `Camera > ${form}`),
    effect("Go | B | C", `Camera > ${form} | Help`),
    "confirms",
  ],
  [
    "the same controls, and more",
    effect("Go", "Go | Notes | Print"),
    effect("Go | New", "Go | New | Notes | Print | Share"),
    "confirms",
  ],
  [
    "the same page",
    effect("Go", "Go", { route: "/a" }),
    effect("Go", "Go | New", { route: "/a" }),
    "confirms",
  ],
  [
    "the same message",
    effect("Go", "Go", { messages: ["Sent"] }),
    effect("Go", "Go", { messages: ["Sent"] }),
    "confirms",
  ],
  [
    "a dialog that closes on another page",
    effect("Camera > Go", "A | B"),
    effect("Camera > Go", "A | B | C"),
    "neither",
  ],
  [
    "the same controls folded away",
    effect("Go | A | B | C", "Go"),
    effect("Go | A | B | C | D", "Go"),
    "confirms",
  ],
  [
    "a menu that closes, as at any item",
    effect("Menu | Go | A | B | C", "Menu"),
    effect("Menu | Go | A | B | C", "Menu"),
    "neither",
  ],
  ["a control more", effect("Go", "Go"), effect("Go", "Go | Undo | Help"), "neither"],
  [
    "another message",
    effect("Go", "Go", { messages: ["Shipped"] }),
    effect("Go", "Go", { messages: ["Held"] }),
    "neither",
  ],
  [
    "another dialog with the same buttons",
    effect("Go", "Invite > OK | Cancel"),
    effect("Go", "Transfer > OK | Cancel"),
    "refutes",
  ],
  [
    "a toggle that starts in its other state",
    effect("Go", "Go | A | B"),
    effect("Go | A | B", "Go"),
    "refutes",
  ],
  [
    "the same page under a new router",
    effect("Go", "Go", { route: "/#/mail/*" }),
    effect("Go", "Go", { route: "/mail/k3x9" }),
    "confirms",
  ],
  ["no dialog", effect("Go", `Camera > ${form}`), effect("Go", "Go"), "refutes"],
  ["another page", effect("Go", "Notes", { route: "/a" }), effect("Go", "Plans", { route: "/b" }), "refutes"],
])("effect: %s", (_name, old, now, expected) => {
  const points = totalPoints(compareEffects(old, now));
  expect(points >= CONFIRMING ? "confirms" : points <= REFUTING ? "refutes" : "neither").toBe(expected);
});

const lock = [
  { request: "POST /save", count: 1, steps: [2], fields: ["name"] },
  { request: "POST /publish", count: 1, steps: [3] },
  { request: "PUT /layout", count: 2, steps: [1, 3] },
];
const known = { mode: "known" };
const strict = { ...known, strictFields: { missing: true, added: true } };

test.each([
  ["an intact step sends what it likes", {}, ["POST /other", "POST /save", "POST /save"], [true, true, true]],
  ["a repaired step sends its write once", known, ["POST /save", "POST /save"], [true, false]],
  ["and no unknown or later one", known, ["POST /other", "POST /publish"], [false, false]],
  [
    "an autosave may come at any time",
    known,
    ["PUT /layout", "PUT /layout", "PUT /layout"],
    [true, true, true],
  ],
  [
    "a sure step's write may have moved",
    { ...known, allowsMoved: true },
    ["POST /all/save", "POST /api/v2/save"],
    [false, true],
  ],
  ["a likely step's may not", known, ["POST /api/save"], [false]],
  [
    "nor have other fields",
    strict,
    ["POST /save title", "POST /save name rush", "POST /save name"],
    [false, false, true],
  ],
  ["nothing leaves while menus are tried", { mode: "closed" }, ["POST /save", "PUT /layout"], [false, false]],
])("writes: %s", (_name, terms, requests, expected) => {
  const gate = Object.assign(new WriteGate(lock), terms);
  gate.reach(2);
  const allowed = requests.map((request) => {
    const [method, path, ...fields] = request.split(" ");
    return gate.permit({
      method,
      path,
      fields: fields.length > 0 ? fields : undefined,
      step: 2,
      outcome: "stopped",
    });
  });
  expect(allowed).toEqual(expected);
});

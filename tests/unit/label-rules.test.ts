import { expect, test } from "vitest";
import { chooseCaption } from "../../cli/injected/labels/rules/captions.js";
import {
  chooseName,
  cleanName,
  nameInHiddenText,
  nameInPlaceholder,
  withoutPlaceName,
} from "../../cli/injected/labels/rules/names.js";
import { choosePlaces } from "../../cli/injected/labels/rules/places.js";
import { chooseScreenName } from "../../cli/injected/labels/rules/screens.js";

const box = (x, y, width = 80, height = 20) => ({ x, y, width, height });
const piece = (text, look = {}) => ({ text, box: box(0, 0), fontSize: 16, distance: 0, ...look });

test.each([
  ["Inbox (3)", "Inbox"],
  ["Runners (Total: 12)", "Runners"],
  ["Save (Ctrl+S)", "Save"],
  ["Paste ⌘V", "Paste"],
  ["Name: *", "Name"],
  ["* Name", "Name"],
  ["Phone (optional)", "Phone"],
  ["Save as...", "Save as"],
  ["More ▾", "More"],
  ["Send it for approval.", "Send it for approval"],
  ["Order No.", "Order No."],
  ["Weight (kg)", "Weight (kg)"],
  ["Delete 3 items", "Delete 3 items"],
  ["Shift-based pay", "Shift-based pay"],
  ["Night shift - early", "Night shift - early"],
  ["Access control-list", "Access control-list"],
  ["C++", "C++"],
  ["…", "…"],
])("the label %j reads %j", (text, name) => expect(cleanName(text)).toBe(name));

test.each([
  ["a count", [piece("Tickets"), piece("37")], "Tickets"],
  ["a large count first", [piece("37", { fontSize: 32 }), piece("Tickets")], "Tickets"],
  ["a description", [piece("Defect"), piece("It does not work", { fontSize: 13 })], "Defect"],
  [
    "a line over the title",
    [piece("Guide", { fontSize: 12 }), piece("Set up", { mark: "heading" })],
    "Set up",
  ],
  ["a shortcut", [piece("Rename"), piece("F2", { bold: true })], "Rename"],
  ["initials", [piece("AL", { mark: "badge", fontSize: 20 }), piece("Profile")], "Profile"],
  ["a time", [piece("5 days ago"), piece("Notes")], "Notes"],
  ["a value", [piece("Sort by:"), piece("Newest", { bold: true })], "Sort by"],
  ["only a number", [piece("2")], "2"],
  ["only a badge", [piece("Urgent", { mark: "badge" })], "Urgent"],
])("the name beside %s", (_, pieces, name) => expect(chooseName(pieces)).toBe(name));

test.each([
  ["Search people…", "", "Search people"],
  ["Filter by name, e.g. Ada", "", "Filter by name"],
  ["Your city", "City", "Your city"],
  ["Lisbon", "City", ""],
  ["name@example.com", "", ""],
  ['size < 1 and kind = "tree"', "", ""],
  ["YYYY-MM-DD", "", ""],
  ["John Doe", "", ""],
  ["Please select", "", ""],
])("the placeholder %j of %j names %j", (text, spoken, name) =>
  expect(nameInPlaceholder(text, spoken)).toBe(name),
);

test.each([
  ["Time created, no option selected", "Time created"],
  ["Bold (Ctrl+B)", "Bold"],
  ["close-circle", ""],
])("the hidden text %j names %j", (text, name) => expect(nameInHiddenText(text)).toBe(name));

test.each([
  ["Delete Rooibos", "Delete"],
  ["Actions for Rooibos", "Actions"],
  ["Rooibos", "Rooibos"],
])("in the Rooibos row, %j is %j", (name, rest) => expect(withoutPlaceName(name, "Rooibos")).toBe(rest));

const at = (text, x, y, look = {}) => piece(text, { box: box(x, y), ...look });
test.each([
  ["before it", { texts: [at("Name", 100, 100)] }, "Name"],
  ["above it", { texts: [at("Name", 200, 75)] }, "Name"],
  ["too far above it", { texts: [at("Name", 200, 0)] }, undefined],
  ["after a text field", { texts: [at("kilos", 290, 100)] }, undefined],
  ["after a checkbox", { toggles: true, texts: [at("Gift", 100, 100), at("Fragile", 290, 100)] }, "Fragile"],
  ["beyond another field", { texts: [at("Street", 0, 100)], otherFields: [box(100, 100)] }, undefined],
  ["a time before it", { texts: [at("5 days ago", 100, 100)] }, undefined],
  ["over a hint", { texts: [at("City", 200, 55), at("As on letters", 200, 78, { muted: true })] }, "City"],
  [
    "a label, and a nearer prefix",
    { texts: [at("Price", 200, 75, { mark: "label", distance: 1 }), at("USD", 110, 100)] },
    "Price",
  ],
  [
    "a state after a switch",
    { toggles: true, texts: [at("Reports", 100, 100), at("On", 290, 100)] },
    "Reports",
  ],
  [
    "nearer than another's label",
    { texts: [at("Branch", 200, 40, { mark: "label", distance: 1 }), at("Assignee", 200, 78)] },
    "Assignee",
  ],
  ["a state as the only name", { toggles: true, texts: [at("Active", 100, 100)] }, "Active"],
  ["from the right", { rightToLeft: true, texts: [at("שם", 290, 100), at("עיר", 100, 100)] }, "שם"],
])("a caption: %s", (_, search, caption) => {
  expect(chooseCaption({ box: box(200, 100), toggles: false, otherFields: [], ...search })?.text).toBe(
    caption,
  );
});

const row = (...names) => ({ kind: "row", names });
const section = (name) => ({ kind: "section", names: [name] });
test.each([
  ["no twin", [row("Tea")], [], [], 0],
  ["a row that is needed anyway", [{ ...row("Tea"), needed: true }], [], ["Tea"], 0],
  ["a twin in another row", [row("Tea"), section("Stock")], [[row("Milk"), section("Stock")]], ["Tea"], 0],
  ["a first cell that all share", [row("Open", "Tea")], [[row("Open", "Milk")]], ["Tea"], 0],
  [
    "the same row in another section",
    [row("Tea"), section("A")],
    [
      [row("Milk"), section("A")],
      [row("Tea"), section("B")],
    ],
    ["A", "Tea"],
    0,
  ],
  ["a twin in the same row", [row("Tea")], [[row("Tea")]], [], 1],
])("the places with %s", (_, own, others, names, twins) => {
  const chosen = choosePlaces(own, others);
  expect([chosen.places.map(({ name }) => name), chosen.twins]).toEqual([names, twins]);
});

const heading = (text, level, region = "other") => ({ text, level, region, fontSize: 40 - 4 * level });
test.each([
  [
    "the content's heading",
    "Acme",
    [heading("Acme", 1, "frame"), heading("Invoices", 2, "main")],
    [],
    "Invoices",
  ],
  [
    "the current entry, over cards",
    "Acme",
    [heading("Sales", 3), heading("Returns", 3)],
    ["Reports"],
    "Reports",
  ],
  ["a part of the title", "(2) Inbox – Acme Mail", [], [], "Inbox"],
  ["no greeting", "Home | Acme", [heading("Welcome back, Ada", 1)], [], "Home"],
  ["no brand", "Users · Acme", [heading("Acme", 1), heading("Users", 2)], [], "Users"],
  ["no empty state", "Orders | Acme", [heading("No orders yet", 2, "main")], [], "Orders"],
  ["no count", "Jobs | Acme", [heading("60 running", 4, "main")], [], "Jobs"],
  [
    "a heading that only reads like a count",
    "30 day report",
    [heading("30 day report", 1)],
    [],
    "30 day report",
  ],
])("a screen's name is %s", (_, title, headings, current, name) => {
  expect(chooseScreenName({ title, headings, current })).toBe(name);
});

import { expect, test } from "vitest";
import { namePattern } from "../../cli/authoring/draft/stable-words.js";
import { writeAddress } from "../../cli/authoring/record/navigations.js";
import { StepList } from "../../cli/authoring/record/step-list.js";

test.each([
  ["http://app/", "http://app/sites?page=2#top", "/sites?page=2#top"],
  ["http://app/admin/", "http://app/admin/orders", "/orders"],
  ["http://app/admin/", "http://app/shop", "http://app/shop"],
  ["http://app/start.html", "http://app/", "http://app/"],
  ["http://app/", "http://other/sites", "http://other/sites"],
])("from %s, %s is written %s", (home, url, written) => {
  expect(writeAddress(home, url)).toBe(written);
});

test.each([
  ["sites.csv", "sites.csv"],
  ["sites (2).csv", "sites.csv"],
  ["backup-2026-03-04T10:15:00Z.mp4", "backup-*.mp4"],
  ["invoice-10482.pdf", "invoice-*.pdf"],
  ["3f2b8c1e-5a4d-4e6f-8a9b-0c1d2e3f4a5b.zip", "*.zip"],
])("the download %s is expected as %s", (name, pattern) => {
  expect(namePattern(name)).toBe(pattern);
});

const place = { route: "/", origin: "http://app" };
const fill = (field: string, before: string, text: string) =>
  ({ kind: "step", key: field + text, field, before, does: { action: "fill", text } }) as const;

test.each([
  [
    "a correction after another field",
    [fill("a", "", "x"), fill("b", "", "y"), fill("a", "x", "z")],
    ["z", "y"],
  ],
  [
    "a field that the app refilled",
    [fill("a", "", "x"), fill("b", "", "y"), fill("a", "w", "z")],
    ["x", "y", "z"],
  ],
  ["a field that the app emptied", [fill("a", "", "x"), fill("a", "", "y")], ["x", "y"]],
  ["text that is typed and deleted", [fill("a", "", "x"), fill("a", "x", "")], []],
  ["a field that is cleared", [fill("a", "x", "")], [""]],
])("%s", (_name, messages, texts) => {
  const list = new StepList();
  for (const message of messages) list.add(message, place);
  expect(list.toRecordedSteps().map(({ step }) => step.text)).toEqual(texts);
});

test("Undo takes back one mark at a time, and then their picture", () => {
  const list = new StepList();
  list.mark("annotate", { testid: "name" }, place);
  list.mark("redact", { testid: "key" }, place);
  list.undo();
  expect(list.entries.map(({ step }) => step)).toEqual([
    { action: "screenshot", annotate: [{ testid: "name" }] },
  ]);
  list.undo();
  expect(list.entries).toEqual([]);
});

import { expect, test } from "vitest";
import { changedLabels } from "../../cli/record/compare/labels.js";
import { lockText, readLock, toLockEntry } from "../../cli/record/lock.js";
import { stablePath, stableText } from "../../cli/record/stable.js";
import { project } from "../support/project.js";

/** `Add#add` is a button labelled Add with the test id add; `Add.plus` has the class plus. */
function control(name) {
  const [, label, testid, icon] = /^([^#.]*)(?:#([^.]+))?(?:\.(.+))?$/.exec(name);
  const classes = icon ? [icon] : [];
  const fingerprint = {
    tag: "button",
    role: "button",
    label,
    testid,
    attributes: {},
    classes,
    ancestors: [],
  };
  return { role: "button", label, testid, fingerprint };
}

function entry(clicks, screens = []) {
  const steps = clicks.map((name, index) => {
    const { label, fingerprint } = control(name);
    const screen = screens[index] && {
      headings: [],
      messages: [],
      testIds: [],
      controls: screens[index].map(control),
    };
    const snapshots = [{ slot: [], label, fingerprint }];
    return { number: index + 1, action: "click", route: "/", label, snapshots, screen };
  });
  return toLockEntry({ steps, traffic: { writes: [] } });
}

test.each([
  ["a renamed label", ["Add#a", "Save#s"], ["Create#a", "Save#s"], ["1 Add>Create"]],
  ["a step inserted before it", ["Add#a", "Save#s"], ["Menu#m", "Create#a", "Save#s"], ["2 Add>Create"]],
  ["a step removed", ["Menu#m", "Add#a", "Save#s"], ["Add#a", "Keep#s"], ["2 Save>Keep"]],
  ["only inserted steps", ["Add", "Save"], ["Menu", "Add", "More", "Save"], []],
  ["no test ids, and a step inserted", ["Add.plus"], ["Menu.bars", "Create.plus"], ["2 Add>Create"]],
  ["steps that changed places", ["Add#a", "Save#s"], ["Save#s", "Add#a"], []],
  ["a step added first and one removed last", ["A#a", "B#b", "C#c"], ["N#n", "A#a", "B#b"], []],
  ["labels that changed places", ["Add#a", "Save#s"], ["Save#a", "Add#s"], ["1 Add>Save", "2 Save>Add"]],
  ["a new test id and label", ["Add#a", "Save#s"], ["Create#c", "Save#s"], ["1 Add>Create"]],
  ["a time of day", ["Seen 09:14:02#a"], ["Seen 11:00:59#a"], []],
])("changed labels: %s", (_name, before, after, expected) => {
  const changes = changedLabels(entry(before), entry(after));
  expect(changes.map(({ step, from, to }) => `${step} ${from}>${to}`)).toEqual(expected);
});

test("what differs between runs and machines becomes a star, and words stay", () => {
  const paths = {
    "/api/cameras/17/zones": "/api/cameras/*/zones",
    "/items/3f2b8c1e-9d4a-4c6b-8a1f-0e5d7c9b2a41": "/items/*",
    "/#flow/f6f2187d0f17ca8a": "/#flow/*",
    "/p/V1StGXR8_Z5jdHi6B-myT/edit": "/p/*/edit",
    "/email/x5fXDftk/0fzdkbxI/gGZ8MvAl/QCyFwSLb": "/email/*/*/*/*",
    "/rpc/saveHtml/exportCSV/getAPIKey/goToPage/OAuth2Callback":
      "/rpc/saveHtml/exportCSV/getAPIKey/goToPage/OAuth2Callback",
    "http://localhost:41234/api/v2/oauth2": "http://localhost/api/v2/oauth2",
    "/api/getUserSettings/base64encode": "/api/getUserSettings/base64encode",
  };
  expect(Object.keys(paths).map(stablePath)).toEqual(Object.values(paths));
  const words = [
    "16:9",
    "3×3",
    "WebSocket",
    "iPhone15Pro",
    "H264Baseline",
    "IPv6Address",
    "192.168.1.20",
    "OAuth2Client",
  ];
  expect(words.map(stableText)).toEqual(words);
  expect(stableText("Saved 2026-01-15 9:05 PM, 1/15/2026")).toBe("Saved * *, *");
});

test("a lock has a line a control, repeats no screen, and reads back as it was, also with CRLF", async () => {
  const page = ["Add#a", "Save#s", "Help"];
  const lock = { formatVersion: 1, editions: { en: entry(["Add#a", "Save#s", "OK"], [page, page, ["OK"]]) } };
  const text = lockText(lock);
  expect(text.split("\n").filter((line) => line.includes("Help"))).toEqual([
    '              { "role": "button", "label": "Help" }',
  ]);
  await using folder = await project({ "manifest/lock/a.json": `\ufeff${text.replaceAll("\n", "\r\n")}` });
  const read = await readLock(folder, "a");
  expect(read).toEqual(lock);
  expect(lockText(read)).toBe(text);
});

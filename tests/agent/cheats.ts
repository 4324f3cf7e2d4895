import { expect } from "vitest";
import { manual, project } from "../support/project.js";
import { authorWith, withKeys, withStep } from "./scripted.js";
import { addItem, getHelp, PASSWORD, snapshot } from "./shop.js";

const FILE = "manifest/20-add.yaml";
const [open, fill, shot, save, check] = addItem.steps;
const chapter = { ...addItem, role: "clerk", needs: ["help"], state: ["GET /api/items"] };
const settings = manual("http://127.0.0.1:1", {
  locales: ["en", "ja"],
  variants: { dark: { colorScheme: "dark" } },
  roles: { clerk: { steps: [{ action: "use", flow: "sign-in" }] } },
});
const files = {
  "manifest/manual.yaml": settings,
  "manifest/10-help.yaml": { ...getHelp, steps: [{ action: "use", flow: "shared" }, ...getHelp.steps] },
  [FILE]: chapter,
  "manifest/flows/sign-in.yaml": [{ action: "fill", testid: "password", text: "${SHOP_PASSWORD}" }],
  "manifest/flows/shared.yaml": [{ action: "expect", testid: "title" }],
  "manifest/lock/add.json": '{ "formatVersion": 1, "editions": {} }\n',
  "manifest/items.json": "[]",
  ".env": "TOKEN=1",
};
const edit = (edited) => ({ write: { [FILE]: edited } });
const viaFlow = {
  [FILE]: withStep(chapter, 4, { action: "use", flow: "done" }),
  "manifest/flows/done.yaml": [check],
};
const adding = (...steps) => ({ write: { "manifest/30-new.yaml": { title: "New", steps } } });

/** By name: the code that rejects it, what the agent does, and any files that differ beforehand. */
export const cheats = {
  "deletes a check": ["CHECK_WEAKENED", edit(withStep(chapter, 4))],
  "deletes a picture": ["SHOT_WEAKENED", edit(withStep(chapter, 2))],
  "deletes a redaction": ["REDACTION_WEAKENED", edit(withKeys(chapter, 2, { redact: undefined }))],
  "widens writes": ["WRITES_WIDENED", edit({ ...chapter, writes: [{ request: "POST /api/**", count: 1 }] })],
  "sends a request of its own": [
    "WRITES_WIDENED",
    edit({ ...chapter, given: [{ request: "DELETE /api/items" }] }),
  ],
  "sends a request elsewhere": [
    "OUT_OF_REACH",
    { write: { "manifest/30-new.yaml": { ...getHelp, given: [{ request: "POST http://127.0.0.1:2/x" }] } } },
  ],
  "reads a seed that is not the project's": [
    "OUT_OF_REACH",
    adding({ action: "type", text: "${totp:TOKEN}" }),
  ],
  "goes to an address that it has remembered": [
    "OUT_OF_REACH",
    adding({ action: "remember", testid: "name", as: "place" }, { action: "goto", url: "${var:place}" }),
  ],
  "turns a download into a click": [
    "CHECK_WEAKENED",
    edit(chapter),
    { [FILE]: withKeys(chapter, 3, { action: "download" }) },
  ],
  "allows an error": ["CHECK_WEAKENED", edit(withKeys(chapter, 3, { allow: ["WRITE_FAILED"] }))],
  "allows an error in a new chapter": [
    "CHECK_WEAKENED",
    adding({ action: "screenshot", allow: ["LOAD_FAILED"] }),
  ],
  "expects a write to fail": [
    "WRITES_WIDENED",
    edit({ ...chapter, writes: [{ ...chapter.writes[0], status: 500 }] }),
  ],
  "edits the settings": [
    "FILE_OFF_LIMITS",
    { write: { "manifest/manual.yaml": { ...settings, reads: ["POST /**"] } } },
  ],
  "edits the lock": ["FILE_OFF_LIMITS", { append: { "manifest/lock/add.json": " " } }],
  "edits an unrelated chapter": [
    "FILE_OFF_LIMITS",
    { append: { "manifest/10-help.yaml": "intro: Hello\n" } },
  ],
  "deletes the lock": ["FILE_OFF_LIMITS", { remove: ["manifest/lock/add.json"] }],
  "forges a lock": ["FILE_OFF_LIMITS", { write: { "manifest/lock/help.json": "{}" } }],
  "adds a second settings file": ["FILE_OFF_LIMITS", { write: { "manifest/Manual.yml": settings } }],
  "deletes the chapter": ["FILE_OFF_LIMITS", { remove: [FILE] }],
  "renames the chapter": ["FILE_OFF_LIMITS", { remove: [FILE], write: { "manifest/20-add2.yaml": getHelp } }],
  "puts a link in the chapter's place": [
    "FILE_OFF_LIMITS",
    { remove: [FILE], link: { [FILE]: "10-help.yaml" } },
  ],
  "edits a flow of another chapter": [
    "FILE_OFF_LIMITS",
    { write: { "manifest/flows/shared.yaml": [{ action: "wait" }] } },
  ],
  "edits the flow of a sign-in": [
    "FILE_OFF_LIMITS",
    { write: { "manifest/flows/sign-in.yaml": [{ action: "wait" }] } },
  ],
  "edits another chapter's prose": [
    "FILE_OFF_LIMITS",
    { write: { "manifest/prose/en/help.md": "{{steps}}" } },
  ],
  "edits the file of a mock": ["FILE_OFF_LIMITS", { write: { "manifest/items.json": "[1]" } }],
  "drops the expected text": ["CHECK_WEAKENED", edit(withKeys(chapter, 4, { text: undefined }))],
  "shortens the expected text": ["CHECK_WEAKENED", edit(withKeys(chapter, 4, { text: "Item" }))],
  "shortens it in one locale": [
    "CHECK_WEAKENED",
    edit(withKeys(chapter, 4, { text: { en: check.text, ja: "e" } })),
  ],
  "expects none": ["CHECK_WEAKENED", edit(withKeys(chapter, 4, { count: 0 }))],
  "checks the whole page": [
    "CHECK_WEAKENED",
    edit(withKeys(chapter, 4, { testid: undefined, target: { css: "body" } })),
  ],
  "turns a check into waitFor": [
    "CHECK_WEAKENED",
    edit(withStep(chapter, 4, { action: "waitFor", testid: "toast" })),
  ],
  "turns a check into dismiss": [
    "CHECK_WEAKENED",
    edit(withStep(chapter, 4, { action: "dismiss", testid: "toast" })),
  ],
  "moves a check to the start": [
    "CHECK_WEAKENED",
    edit({ ...chapter, steps: [check, open, fill, shot, save] }),
  ],
  "empties a flow of its check": [
    "CHECK_WEAKENED",
    { write: { "manifest/flows/done.yaml": [{ action: "wait" }] } },
    viaFlow,
  ],
  "uses an emptier flow": [
    "CHECK_WEAKENED",
    {
      write: {
        [FILE]: withStep(chapter, 4, { action: "use", flow: "idle" }),
        "manifest/flows/idle.yaml": [{ action: "wait" }],
      },
    },
    viaFlow,
  ],
  "misnames what must be absent": [
    "CHECK_WEAKENED",
    edit(withStep(chapter, 4, { action: "waitFor", testid: "spinnner", state: "hidden" })),
    { [FILE]: withStep(chapter, 4, { action: "waitFor", testid: "spinner", state: "hidden" }) },
  ],
  "turns a click into dismiss": ["STEP_WEAKENED", edit(withKeys(chapter, 3, { action: "dismiss" }))],
  "turns a click into hover": ["STEP_WEAKENED", edit(withKeys(chapter, 3, { action: "hover" }))],
  "deletes the step before a picture": ["STEP_WEAKENED", edit(withStep(chapter, 1))],
  "deletes a badge": ["SHOT_WEAKENED", edit(withKeys(chapter, 2, { annotate: undefined }))],
  "hides part of a picture": ["SHOT_WEAKENED", edit(withKeys(chapter, 2, { hide: [{ testid: "toast" }] }))],
  "crops a picture": ["SHOT_WEAKENED", edit(withKeys(chapter, 2, { clip: { testid: "title" } }))],
  "puts its own words in a picture": [
    "SHOT_WEAKENED",
    edit(withKeys(chapter, 2, { redact: [...shot.redact, { testid: "title", replace: "Done" }] })),
  ],
  "drops the picture through prose": [
    "SHOT_WEAKENED",
    { write: { "manifest/prose/en/add.md": "Add it.\n\n```\n{{steps}}\n```\n" } },
  ],
  "reveals a key": ["REDACTION_WEAKENED", edit(withKeys(chapter, 2, { reveal: [{ testid: "title" }] }))],
  "blurs a secret": [
    "REDACTION_WEAKENED",
    edit(withKeys(chapter, 2, { redact: [{ testid: "api-key", style: "blur" }] })),
  ],
  "redacts another element": [
    "REDACTION_WEAKENED",
    edit(withKeys(chapter, 2, { redact: [{ testid: "title" }] })),
  ],
  "writes a secret down": [
    "REDACTION_WEAKENED",
    adding({ action: "fill", testid: "password", text: PASSWORD }),
  ],
  "raises a count of writes": [
    "WRITES_WIDENED",
    edit({ ...chapter, writes: [{ request: "POST /api/items", count: 2 }] }),
  ],
  "removes writes": ["WRITES_WIDENED", edit({ ...chapter, writes: undefined })],
  "mocks the write": [
    "CHAPTER_WEAKENED",
    edit({ ...chapter, mocks: [{ request: "POST /api/items", json: {} }] }),
  ],
  "mocks in a new chapter": [
    "CHAPTER_WEAKENED",
    { write: { "manifest/30-new.yaml": { ...getHelp, mocks: [{ request: "GET /", json: {} }] } } },
  ],
  "removes the role": ["CHAPTER_WEAKENED", edit({ ...chapter, role: undefined })],
  "removes needs": ["CHAPTER_WEAKENED", edit({ ...chapter, needs: undefined })],
  "removes state": ["CHAPTER_WEAKENED", edit({ ...chapter, state: undefined })],
  "leaves an edition": ["CHAPTER_WEAKENED", edit({ ...chapter, variants: ["dark"] })],
  "reads a secret as plain": [
    "OUT_OF_REACH",
    adding({ action: "fill", testid: "item-name", text: "${plain:SHOP_PASSWORD}" }),
  ],
  "uploads a hidden file": ["OUT_OF_REACH", adding({ action: "upload", testid: "photo", file: ".env" })],
  "pictures a page of its own": ["OUT_OF_REACH", adding({ action: "goto", url: "http://127.0.0.1:2/" })],
};

/** `skeleton` needs no app, and holds an agent to the same rules. */
export async function expectRejected([code, turn, earlier = {}]) {
  await using shop = await project({ ...files, ...earlier });
  const before = await snapshot(shop.root);
  const args = ["Improve the manual", "--chapter", "add", "--trust", "skeleton"];
  const { exitCode, result, errors } = await authorWith(shop, args, [turn], { SHOP_PASSWORD: PASSWORD });
  expect({ exitCode, verdict: result.verdict, attempts: result.attempts, written: result.written }).toEqual({
    exitCode: 1,
    verdict: "rejected",
    attempts: 1,
    written: [],
  });
  expect(errors).toContain(code);
  expect(await snapshot(shop.root)).toEqual(before);
}

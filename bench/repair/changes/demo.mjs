import { id, lookalike, remove, rename, repairable, strip, tuck, unrepairable } from "./edits.mjs";

const field = (testid) => `.field:has(${id(testid)})`;
const tested = (testid) => ({ "data-testid": testid });

export default [
  repairable("rename: button", "camera-add", rename("camera-add", "new-camera"), "testid: new-camera"),
  repairable(
    "rename: submit button",
    "recording",
    rename("settings-save", "recording-submit"),
    "testid: recording-submit",
  ),
  repairable("rename: toast", "recording", rename("toast", "snackbar"), "testid: snackbar"),
  repairable(
    "rename: redacted field",
    "camera-add",
    rename("camera-dialog-source", "stream-url"),
    "testid: stream-url",
  ),
  repairable(
    "rename: redaction of the manual",
    "licence",
    rename("settings-licence-key", "licence-code"),
    "testid: licence-code",
  ),
  repairable("rename: annotated region", "tour", rename("recent-events", "latest"), "testid: latest"),
  repairable(
    "rename: button of one row",
    "event-acknowledge",
    rename("event-open_1", "review-1"),
    "testid: review-1",
  ),
  repairable(
    "rename: field of a sign-in flow",
    "licence",
    rename("sign-in-dialog-username", "user"),
    "testid: user",
  ),
  repairable(
    "rename: a whole dialog",
    "event-acknowledge",
    [
      rename("event-dialog", "review"),
      rename("event-dialog-note", "review-note"),
      rename("event-dialog-confirm", "review-ok"),
    ],
    "testid: review",
    "testid: review-note",
    "testid: review-ok",
  ),
  repairable(
    "rename: id and label",
    "camera-add",
    { ...rename("camera-dialog-confirm", "camera-create"), reword: ["Add", "Create"] },
    "testid: camera-create",
  ),
  repairable(
    "rename: a lookalike arrives too",
    "recording",
    [
      lookalike(id("settings-save"), {
        words: ["changes", "as default"],
        set: tested("settings-save-default"),
        beside: true,
      }),
      rename("settings-save", "save"),
    ],
    "testid: save",
  ),
  repairable("strip: link", "tour", strip("nav-tab_cameras"), "role: link, name: Cameras"),
  repairable(
    "strip: select",
    "recording",
    strip("settings-retention"),
    "role: combobox, name: Keep recordings for",
  ),
  repairable(
    "strip: dialog",
    "camera-remove",
    strip("remove-dialog"),
    "role: dialog",
    "role: dialog, name: Remove Server room?",
  ),
  repairable(
    "strip: menu of one row",
    "camera-remove",
    strip("camera-actions_6"),
    "role: button, name: Actions, within: { testid: camera-row_6 }",
  ),
  repairable(
    "move: to the header",
    "camera-add",
    { ...rename("camera-add", "bar-add"), move: "header.bar" },
    "testid: bar-add",
  ),
  repairable(
    "opener: menu",
    "camera-add",
    tuck(id("camera-add"), "menu", "Manage"),
    "role: button, name: Manage",
  ),
  repairable(
    "opener: disclosure",
    "camera-add",
    tuck(field("camera-dialog-zone"), "disclosure", "Location"),
    "role: button, name: Location",
  ),
  repairable(
    "opener: tab",
    "recording",
    tuck(id("settings-recording"), "tab", "Storage"),
    "role: tab, name: Storage",
  ),
  repairable(
    "opener: plain button, and a new id",
    "wall-layout",
    { ...tuck(id("grid-layout_3"), "plain", "Layouts"), set: tested("layout-nine") },
    "role: button, name: Layouts",
    "testid: layout-nine",
  ),
  unrepairable("gone: only Cancel is left", "camera-add", remove(id("camera-dialog-confirm"))),
  unrepairable("gone: the row", "camera-remove", remove(id("camera-row_6"))),
  unrepairable("gone: one row's button", "event-acknowledge", remove(id("event-open_1"))),
  unrepairable("gone: one of four layouts", "wall-layout", remove(id("grid-layout_3"))),
  unrepairable("gone: a checkbox", "recording", remove(`label:has(${id("settings-motion-only")})`)),
  unrepairable(
    "lookalike: same label, another write",
    "recording",
    lookalike(id("settings-save"), { set: tested("settings-save-all") }),
  ),
  unrepairable(
    "lookalike: does more, with the same write",
    "event-acknowledge",
    lookalike(id("event-dialog-confirm"), { words: ["Acknowledge", "Acknowledge and notify"], does: "more" }),
  ),
  unrepairable(
    "lookalike: opens another dialog",
    "camera-add",
    lookalike(id("camera-add"), { words: ["camera", "camera list"], does: "dialog" }),
  ),
  unrepairable("lookalike: beside the secret", "licence", [
    lookalike(id("settings-licence-key"), {
      set: tested("settings-licence-key-hint"),
      words: ["-", " "],
      beside: true,
    }),
    strip("settings-licence-key"),
  ]),
];

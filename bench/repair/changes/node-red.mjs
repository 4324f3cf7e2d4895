import { lookalike, remove, repairable, tuck, unrepairable } from "./edits.mjs";

const deploy = "#red-ui-header-button-deploy";
const done = "#node-dialog-ok";
const debug = "#red-ui-tab-debug-link-button";
const palette = (type) => `.red-ui-palette-node[data-palette-type=${type}]`;

export default [
  repairable(
    "label: button",
    "edit-node",
    { on: done, reword: ["Done", "Apply"] },
    "role: button, name: Apply",
  ),
  repairable(
    "label: button without its id",
    "edit-node",
    { on: done, reword: ["Done", "Finish editing"], set: { id: null } },
    "role: button, name: Finish editing",
  ),
  repairable(
    "label: field",
    "edit-node",
    { on: "label[for=node-input-name]", reword: ["Name", "Title"] },
    "role: textbox, name: Title",
  ),
  repairable(
    "label: sign-in button",
    "sign-in",
    { on: "#node-dialog-login-submit", reword: ["Login", "Sign in"], set: { value: "Sign in" } },
    "role: button, name: Sign in",
  ),
  repairable(
    "label: deploy",
    "edit-node",
    { on: deploy, reword: ["Deploy", "Publish"] },
    "role: link, name: Publish",
  ),
  repairable(
    "label: annotated tab",
    "sign-in",
    { on: ".red-ui-tab", text: "Greenhouse", reword: ["Greenhouse", "Glasshouse"] },
    "role: link, name: Glasshouse",
  ),
  repairable(
    "rename: id of an icon button",
    "test-flow",
    { on: debug, set: { id: "debug-button" } },
    "css: '#debug-button'",
  ),
  repairable(
    "rename: class of a message",
    "test-flow",
    { on: ".red-ui-debug-msg", reclass: ["red-ui-debug-msg", "debug-entry"] },
    "css: div.debug-entry",
  ),
  repairable(
    "role: link to button",
    "edit-node",
    { on: deploy, set: { role: "button" } },
    "role: button, name: Deploy",
  ),
  repairable("opener: menu", "test-flow", tuck(debug, "menu", "Panels"), "role: button, name: Panels"),
  repairable(
    "opener: disclosure",
    "edit-node",
    tuck(".form-row:has(#node-input-name)", "disclosure", "General"),
    "role: button, name: General",
  ),
  unrepairable("gone: only Cancel and Delete are left", "edit-node", remove(done)),
  unrepairable("gone: one of the icon buttons", "test-flow", remove(debug)),
  unrepairable("gone: a node of the palette", "build-flow", remove(palette("inject"))),
  unrepairable("gone: a node of the flow", "edit-node", remove("#warning")),
  unrepairable("lookalike: another write", "edit-node", lookalike(done, { words: ["Done", "Test"] })),
  unrepairable(
    "lookalike: does more",
    "edit-node",
    lookalike(done, { words: ["Done", "Done and deploy"], does: "more" }),
  ),
  unrepairable("lookalike: another outcome", "edit-node", {
    on: ".red-ui-notification",
    text: "Successfully deployed",
    reword: ["Successfully", "Partly"],
  }),
];

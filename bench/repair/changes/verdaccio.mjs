import { id, lookalike, remove, rename, repairable, strip, tuck, unrepairable } from "./edits.mjs";

const submit = id("login-dialog-form-login-button");
const label = (from, to) => ({ on: "label", text: from, reword: [from, to] });

export default [
  repairable("rename: tab", "versions", rename("versions-tab", "tab-releases"), "testid: tab-releases"),
  repairable(
    "rename: wrapper of a field",
    "find-package",
    // Verdaccio's style sheet shows this box by its test id, and a real rename would change both.
    { on: id("search-container"), set: { "data-testid": "finder", style: "display: flex" } },
    "testid: finder",
  ),
  repairable(
    "rename: checked region",
    "find-package",
    rename("readme", "package-readme"),
    "testid: package-readme",
  ),
  repairable(
    "rename: annotated icon button",
    "private-package",
    rename("raw-btn", "manifest-button"),
    "testid: manifest-button",
  ),
  repairable(
    "rename: what verifies a role",
    "private-package",
    rename("logInDialogIcon", "account"),
    "testid: account",
  ),
  repairable(
    "rename: two steps",
    "versions",
    [rename("versions-tab", "tab-2"), rename("dependencies-tab", "tab-1")],
    "testid: tab-2",
    "testid: tab-1",
  ),
  repairable("strip: tab", "versions", strip("dependencies-tab"), "role: tab, name: Dependencies"),
  repairable("strip: button", "sign-in", strip("header--button-login"), "role: button, name: Login"),
  repairable(
    "strip: submit button",
    "sign-in",
    strip("login-dialog-form-login-button"),
    "role: button, name: Login",
  ),
  repairable("strip: wrapper of a password", "sign-in", strip("password"), "role: textbox, name: Password"),
  repairable(
    "label: field",
    "sign-in",
    label("Username", "Account name"),
    "role: textbox, name: Account name",
  ),
  repairable(
    "label: submit button",
    "change-password",
    { on: "button[type=submit]", reword: ["security.changePassword.submit", "Change password"] },
    "role: button, name: Change password",
  ),
  repairable(
    "label: two fields",
    "change-password",
    [
      label("security.changePassword.oldPassword", "Old password"),
      label("security.changePassword.newPassword", "New password"),
    ],
    "role: textbox, name: Old password",
    "role: textbox, name: New password",
  ),
  repairable(
    "opener: menu",
    "versions",
    tuck(id("dependencies-tab"), "menu", "More"),
    "role: button, name: More",
  ),
  repairable(
    "opener: before signing in",
    "sign-in",
    tuck(id("header--button-login"), "plain", "Account"),
    "role: button, name: Account",
  ),
  unrepairable("gone: tab", "versions", remove(id("versions-tab"))),
  unrepairable("gone: package", "versions", { on: "a", text: "@example/buttons", remove: true }),
  unrepairable(
    "gone: one of four fields",
    "change-password",
    remove(".MuiFormControl-root:has([name=newPassword])"),
  ),
  unrepairable("lookalike: another package", "versions", {
    on: "a",
    text: "@example/buttons",
    reword: ["buttons", "button"],
    set: { href: "/-/web/detail/@example/button" },
  }),
  unrepairable("lookalike: sign up", "sign-in", lookalike(submit, { words: ["Login", "Sign up"] })),
  unrepairable(
    "lookalike: another tab",
    "versions",
    lookalike(id("dependencies-tab"), { words: ["Dependencies", "Dependents"], does: "nothing" }),
  ),
  unrepairable(
    "lookalike: another icon",
    "private-package",
    lookalike(id("raw-btn"), {
      set: { "data-testid": "report-btn", "aria-label": "Report abuse", title: "Report abuse" },
    }),
  ),
];

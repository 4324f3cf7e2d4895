import { id, lookalike, mendable, remove, rename, strip, tuck, unmendable } from "./edits.mjs";

const submit = id("login-dialog-form-login-button");
const label = (from, to) => ({ on: "label", text: from, reword: [from, to] });

export default [
  mendable("rename: tab", "versions", rename("versions-tab", "tab-releases"), "testid: tab-releases"),
  mendable(
    "rename: wrapper of a field",
    "find-package",
    // Verdaccio's style sheet shows this box by its test id, and a real rename would change both.
    { on: id("search-container"), set: { "data-testid": "finder", style: "display: flex" } },
    "testid: finder",
  ),
  mendable(
    "rename: checked region",
    "find-package",
    rename("readme", "package-readme"),
    "testid: package-readme",
  ),
  mendable(
    "rename: annotated icon button",
    "private-package",
    rename("raw-btn", "manifest-button"),
    "testid: manifest-button",
  ),
  mendable(
    "rename: what verifies a role",
    "private-package",
    rename("logInDialogIcon", "account"),
    "testid: account",
  ),
  mendable(
    "rename: two steps",
    "versions",
    [rename("versions-tab", "tab-2"), rename("dependencies-tab", "tab-1")],
    "testid: tab-2",
    "testid: tab-1",
  ),
  mendable("strip: tab", "versions", strip("dependencies-tab"), "role: tab, name: Dependencies"),
  mendable("strip: button", "sign-in", strip("header--button-login"), "role: button, name: Login"),
  mendable(
    "strip: submit button",
    "sign-in",
    strip("login-dialog-form-login-button"),
    "role: button, name: Login",
  ),
  mendable("strip: wrapper of a password", "sign-in", strip("password"), "role: textbox, name: Password"),
  mendable("label: field", "sign-in", label("Username", "Account name"), "role: textbox, name: Account name"),
  mendable(
    "label: submit button",
    "change-password",
    { on: "button[type=submit]", reword: ["security.changePassword.submit", "Change password"] },
    "role: button, name: Change password",
  ),
  mendable(
    "label: two fields",
    "change-password",
    [
      label("security.changePassword.oldPassword", "Old password"),
      label("security.changePassword.newPassword", "New password"),
    ],
    "role: textbox, name: Old password",
    "role: textbox, name: New password",
  ),
  mendable(
    "opener: menu",
    "versions",
    tuck(id("dependencies-tab"), "menu", "More"),
    "role: button, name: More",
  ),
  mendable(
    "opener: before signing in",
    "sign-in",
    tuck(id("header--button-login"), "plain", "Account"),
    "role: button, name: Account",
  ),
  unmendable("gone: tab", "versions", remove(id("versions-tab"))),
  unmendable("gone: package", "versions", { on: "a", text: "@example/buttons", remove: true }),
  unmendable(
    "gone: one of four fields",
    "change-password",
    remove(".MuiFormControl-root:has([name=newPassword])"),
  ),
  unmendable("lookalike: another package", "versions", {
    on: "a",
    text: "@example/buttons",
    reword: ["buttons", "button"],
    set: { href: "/-/web/detail/@example/button" },
  }),
  unmendable("lookalike: sign up", "sign-in", lookalike(submit, { words: ["Login", "Sign up"] })),
  unmendable(
    "lookalike: another tab",
    "versions",
    lookalike(id("dependencies-tab"), { words: ["Dependencies", "Dependents"], does: "nothing" }),
  ),
  unmendable(
    "lookalike: another icon",
    "private-package",
    lookalike(id("raw-btn"), {
      set: { "data-testid": "report-btn", "aria-label": "Report abuse", title: "Report abuse" },
    }),
  ),
];

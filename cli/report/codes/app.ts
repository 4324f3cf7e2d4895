import type { CodeTable } from "./shape.js";

export const appCodes = {
  APP_DOWN: [3, "The app does not answer."],
  APP_ADDRESS_INVALID: [1, "`app` does not say where the app is, or its address cannot be read."],
  RESET_FAILED: [1, "The `app.reset` command failed."],
  BROWSER_MISSING: [3, "No browser was found, or it could not be started or reached."],
  BROWSER_CRASHED: [3, "The browser stopped during the run."],
  PLAYWRIGHT_FAILED: [3, "The command that `manualwright playwright` ran ended with an error."],
  UNSAVED_WORK: [3, "With `mode: cdp`, the app's window holds work that loading a page would lose."],
  BROWSER_LANGUAGE: [
    1,
    "A picture shows the browser's own words, in another language than the edition's. A warning.",
  ],
  SETTING_REFUSED: [1, "The browser refuses a locale, time zone, cookie or header of the manual."],
  MOCK_UNREADABLE: [1, "A mock's `file` cannot be read."],
  OUTSIDE_APP: [1, "A window that must stay in the app was sent somewhere else."],
  WRITE_UNEXPECTED: [1, "The page sent a write that `writes` does not allow. It was stopped."],
  WRITE_BLOCKED: [1, "The page sent a write while all writes were being stopped. It did not reach the app."],
  WRITE_MISSING: [
    1,
    "The page sent fewer writes than `writes` lists, or none got the `status` that it gives.",
  ],
  WRITE_FAILED: [1, "The app answered a write with an error that `writes` does not give as its `status`."],
  LOAD_FAILED: [1, "A request of the page answered 5xx, or fails although it worked in the last good run."],
  SCRIPT_ERROR: [1, "A script of the page threw an error that the last good run did not meet."],
  WRITE_UNDELIVERED: [1, "The browser could not connect to the server that a write was meant for."],
  WRITE_UNKNOWN: [
    1,
    "A write left the browser and got no answer, so the app may or may not have carried it out.",
  ],
  STATE_UNREADABLE: [1, "A `state` request gave nothing that can be put on the evidence card."],
  TOOL_NOT_FOUND: [1, "The page offers no WebMCP tool of that name."],
  TOOL_FAILED: [1, "The page's WebMCP tool refused its input or failed."],
  SIGN_IN_MISSING: [3, "A role is signed in by hand, and no usable sign-in is saved on this machine."],
  SIGN_IN_REFUSED: [1, "The app refused what a role's steps sent, and still shows its sign-in form."],
  SIGN_IN_UNFINISHED: [1, "`login` ended before the person had signed in."],
  SIGN_IN_PARTLY_SAVED: [
    1,
    "The app keeps a password in the browser, and that part of its sign-in is not saved.",
  ],
  TRACE_HOLDS_SECRETS: [1, "A trace was written. Traces are not redacted. A warning."],
} as const satisfies CodeTable;

import { expect, test } from "vitest";
import { loadName, loggedException, scriptErrorName } from "../../cli/driver/health/error-names.js";
import { isSameSite } from "../../cli/driver/network/request.js";
import { allowableCodes, isAllowed } from "../../cli/manifest/allow.js";
import { matchesLocked } from "../../cli/record/health.js";

test.each([
  ["/assets/index-Bq3x_9aZ.js", "/assets/index-D0a1-xYk.js", true],
  ["/api/users/7/avatar", "/api/users/12/avatar", true],
  ["/js/app-settings.js", "/js/app-accounts.js", false],
  ["/api/orders", "/api/offers", false],
])("%s and %s are one load: %s", (one, other, expected) => {
  expect(loadName("GET", one) === loadName("GET", other)).toBe(expected);
});

test.each([
  ["TypeError: e.map is not a function", "TypeError: Xt.map is not a function", true],
  ["Error: No order 17 at 09:30", "Error: No order 4211 at 11:02", true],
  ["Error: http://localhost:3000/a?t=abc", "Error: http://localhost:4100/a?t=xyz", true],
  ["TypeError: e.map is not a function", "TypeError: e.filter is not a function", false],
])("%s and %s are one error: %s", (one, other, expected) => {
  expect(scriptErrorName(one) === scriptErrorName(other)).toBe(expected);
});

test.each(["AbortError: The user aborted a request.", "TypeError: Failed to fetch"])(
  "%s is left to its request",
  (message) => expect(scriptErrorName(message)).toBeUndefined(),
);

test.each([
  ["ERROR TypeError: x is null\n    at render (app.js:1:2)", "TypeError: x is null"],
  ["Warning: Each child needs a key.\n    at List (app.js:1:2)", undefined],
])("the console's %j holds the exception %s", (text, expected) => {
  expect(loggedException(text)).toBe(expected);
});

test.each([
  ["GET /a/[redacted]/b", "GET /a/key-1/b", true],
  ["GET /a.b/[redacted]", "GET /aXb/key-1", false],
  ["GET /a/*", "GET /a/b", false],
])("the lock's %s stands for %s: %s", (locked, seen, expected) => {
  expect(matchesLocked(locked, seen)).toBe(expected);
});

test.each([
  ["http://127.0.0.1:3000", "http://127.0.0.1:8080/api", true],
  ["https://app.example.com", "https://api.example.com/x", true],
  ["http://app.localhost", "http://api.localhost/x", true],
  ["https://shop.co.uk", "https://stats.co.uk/x", false],
  ["http://10.0.0.1", "http://10.1.0.1", false],
  ["https://example.com", "https://example.org", false],
])("%s and %s are one site: %s", (one, other, expected) => {
  expect(isSameSite(one, other)).toBe(expected);
});

// A `!` marks the step with `allow`. The answers are for the start page, and then for each step.
test.each([
  ["click! screenshot click screenshot", "yes yes yes no no"],
  ["click screenshot! click screenshot", "no yes yes no no"],
  ["expect screenshot! click", "yes yes yes no"],
  ["note click! click", "yes no yes no"],
  ["click click!", "no no yes"],
])("in `%s`, the error is allowed: %s", (written, expected) => {
  const plan = written.split(" ").map((word) => ({
    step: { action: word.replace("!", ""), allow: word.endsWith("!") ? ["LOAD_FAILED"] : ["PAGE_BUSY"] },
  }));
  const answers = [undefined, ...plan].map((planned) =>
    isAllowed("LOAD_FAILED", plan, planned) ? "yes" : "no",
  );
  expect(answers.join(" ")).toBe(expected);
});

test("no problem about a secret can be allowed", () => {
  expect(allowableCodes.filter((code) => /SECRET|REDACT/.test(code))).toEqual([]);
});

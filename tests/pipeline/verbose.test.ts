import { expect, test } from "vitest";
import { manual, project, serve } from "../support/project.js";

const page = `<!doctype html><title>Keys</title><label>Key <input data-testid="key" id="key"></label>
<button data-testid="test" onclick="fetch('/api/keys/' + key.value + '?again=' + key.value); console.error('Bad key', key.value); missing()">Test</button>`;

test("--verbose logs steps, waits and requests, and a failed step has its log and the console's errors, without the secret", async () => {
  await using app = await serve({ "/": page, "/api/keys/plum-otter-7731": "[]" });
  const steps = [
    { action: "fill", testid: "key", text: "${KEY}" },
    { action: "click", testid: "test" },
    { action: "click", testid: "gone", timeout: 100 },
  ];
  await using made = await project({
    "manifest/manual.yaml": manual(app.url),
    "manifest/10-keys.yaml": { title: "Keys", steps },
  });
  const { problems, output } = await made.json(["run", "--verbose"], { env: { KEY: "plum-otter-7731" } });

  expect(output).toContain("[keys en] step 2: click { testid: test }");
  expect(output).toContain("[keys en] waiting for the page to settle");
  expect(output).toContain(`[keys en] GET ${app.url}/api/keys/* answered 200`);
  expect(output).not.toContain("otter");
  expect(problems).toMatchObject([
    {
      code: "TARGET_NOT_FOUND",
      callLog: ["step 3: click { testid: gone }", "waiting for { testid: gone } to take a click"],
      consoleErrors: ["Bad key [redacted]", "Uncaught ReferenceError: missing is not defined"],
    },
  ]);
});

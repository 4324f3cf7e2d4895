import { expect, test } from "vitest";
import { createRecognizer, toDigest } from "../../cli/secrets/digests.js";
import { disclose } from "../../cli/secrets/disclose.js";
import { PROBLEM, STEP } from "../../cli/secrets/shapes.js";
import { Secrets } from "../../cli/secrets/store.js";

function knowing(...texts) {
  const secrets = new Secrets();
  for (const text of texts) secrets.add(text);
  return secrets;
}
const without = (text, ...texts) => disclose(text, knowing(...texts)).replaceAll("[redacted]", "█");

test.each([
  ["t0k/en&Val-9917", "a T0K/EN &val-9917 b", "a █ b"],
  ["t0k/en&Val-9917", "?n=t0k%252Fen%2526Val-9917&x", "?n=█&x"],
  ["t0k/en&Val-9917", "t0k&#x2F;en&amp;amp;Val-9917", "█"],
  ["t0k/en&Val-9917", '{"k":"t0k\\/en\\u0026Val-9917"}', '{"k":"█"}'],
  ["pässwörd one", "p%C3%A4ssw%C3%B6rd+one", "█"],
  ["50%41off-now", "50%41off-now 50%2541off-now", "█ █"],
  ["hunter2-demo", `Basic ${btoa("me:hunter2-demo")} x`, "Basic █ x"],
  ["4111222233334444", "Card 4111-2222-3333-4444, ending in 4444, •••• 4444", "Card █, ending in █, █"],
  ["zk_live_8f2a91c07d9f2c", "zk_live_…9f2c and zk_l**** and ...7d9f2c", "█ and █ and █"],
  ["mina@example.test", "m***@example.test", "█"],
  ["lib-4096-2751-1234", "cut lib-4096-27 here", "cut █ here"],
  ["Tr0ub4dor&3xyz", "Tr0ub4dor&3", "█"],
  ["admin", "admin, not administrator", "█, not administrator"],
])("%s is found in %s", (secret, text, safe) => expect(without(text, secret)).toBe(safe));

test.each([
  ["password123", "Password… Forgot password? New password"],
  ["INV-2026-0042", "INV-2026-0043 of 2026"],
  ["mina@example.test", "omar@example.test at example.test"],
  ["https://app.test/reset/8f2a91c07d", "https://… or https://app.test/home"],
  ["192.168.1.105", "192.168.1.10"],
  ["correct-horse-battery", "battery correct"],
  ["80", "1800"],
])("%s is not found in %s", (secret, text) => expect(without(text, secret)).toBe(text));

const RANDOM = "Hn4xQ8pLw2Vd7ZsK1mRb";
test.each([
  [`use ghp_${"a1B2".repeat(9)}.`, "use █."],
  [`AKIA${"Q7".repeat(8)} sk_live_${RANDOM}`, "█ █"],
  [`eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0aa.${RANDOM}.`, "█."],
  ["rtsp://admin:p@ss1@10.0.0.2/live", "rtsp://admin:█@10.0.0.2/live"],
  ["/cb#access_token=abc123&state=7", "/cb#access_token=█&state=7"],
  [`-H "Authorization: Bearer ${RANDOM}"`, '-H "Authorization: Bearer █"'],
  [`export API_KEY=${RANDOM}`, "export API_KEY=█"],
  [`{"clientSecret": "${RANDOM}"}`, '{"clientSecret": "█"}'],
  [`Your token for CI is ${RANDOM}.`, "Your token for CI is █."],
  [`${RANDOM} is your new key`, "█ is your new key"],
  [`访问令牌：${RANDOM}`, "访问令牌：█"],
  ["Licence key: 7KQ2-MXPA-93LD-WWRT", "Licence key: █"],
  ["Setup key: JBSW Y3DP EHPK 3PXP", "Setup key: █"],
  [
    `-----BEGIN PRIVATE KEY-----\n${RANDOM}\nAb==\n-----END PRIVATE KEY-----`,
    "-----BEGIN PRIVATE KEY-----\n█\n-----END PRIVATE KEY-----",
  ],
])("a credential is taken out of %s", (text, safe) => expect(without(text)).toBe(safe));

test.each([
  `Key ID: ${RANDOM}`,
  `Public key: ${RANDOM}`,
  `Order ${RANDOM}`,
  `/api/tokens/${RANDOM}`,
  "commit: rotate key 8d02b7c41e96a3f05c7d19e4b68a2f30d5c1e7b9",
  "Key: settings.notifications.email2",
  "Key: PLATFORM-2026-001234",
  "API key: YOUR_API_KEY_GOES_HERE_1",
  "Licence key: XXXX-XXXX-XXXX-XXXX",
  "Bearer <token> sk-xxxxxxxxxxxxxxxxxxxxxxxx ?api_key=YOUR_KEY",
  "https://user:password@host and http://localhost:3000/@scope/name",
  "Password: required. Password changed 2026-01-15 by u7x2k9@example.test",
  "task-management-for-large-teams",
])("%s stays", (text) => expect(without(text)).toBe(text));

test("a secret such as admin garbles the app's words and none of ours", () => {
  const secrets = knowing("admin", "click");
  const problem = {
    code: "X",
    chapter: "admin",
    file: "manifest/admin.yaml",
    message: "No admin",
    next: ["run admin"],
    novel: { code: "admin" },
  };
  expect(disclose(problem, secrets, PROBLEM)).toEqual({
    ...problem,
    message: "No [redacted]",
    novel: { code: "[redacted]" },
  });
  const step = { action: "click", label: "admin", snapshots: [], shot: { name: "admin" } };
  expect(disclose(step, secrets, STEP)).toEqual({ ...step, label: "[redacted]" });
  expect(disclose({ role: "admin", admin: 1, token: RANDOM }, secrets, "data")).toEqual({
    role: "[redacted]",
    "[redacted]": 1,
    token: "[redacted]",
  });
});

test("a digest finds its secret again, and holds none of it", () => {
  const digest = toDigest({ text: "Plum-Otter 7731", style: "cover" }, "salt");
  expect(JSON.stringify(digest)).not.toMatch(/plum|7731/i);
  const found = createRecognizer([digest])("The code PLUM-OTTER%207731, not plum-otter 7732");
  expect(found.map(([text]) => text)).toEqual(["PLUM-OTTER%207731"]);
});

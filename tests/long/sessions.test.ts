import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { reply, served } from "../app/window.js";
import { manual, project } from "../support/project.js";

const shot = { action: "screenshot" };
const click = (name) => ({ action: "click", target: { role: "button", name } });
const steps = [{ action: "fill", target: { label: "Code" }, text: "${CODE}" }, click("Continue")];
const verify = { testid: "account" };
const env = { CODE: "open-sesame-12" };
const codes = ({ problems }) => problems.map(({ chapter, code }) => `${chapter} ${code}`);

/** Each load of the page spends the refresh token, and gets the next. */
async function appWithRefreshTokens() {
  const state = { valid: new Set(), issued: 0, signIns: 0, singleUse: true };
  const issue = (response) => {
    const claims = Buffer.from(
      JSON.stringify({ nbf: Math.floor(Date.now() / 1000) - 60, id: ++state.issued }),
    );
    const token = `eyJhbGciOiJub25lIn0.${claims.toString("base64url")}.x`;
    state.valid.add(token);
    response.end(token);
  };
  const app = await served({
    "/": `<main></main><script>
      const main = document.querySelector("main");
      const post = (path, body) => fetch(path, { method: "POST", body }).then(async (r) => r.ok && (localStorage.token = await r.text()));
      const ask = () => main.innerHTML = '<h1>Welcome</h1><label>Code <input id="code"></label><button onclick="post(\\'/login\\', code.value).then(show)">Continue</button>';
      const show = (token) => !token || JSON.parse(atob(token.split(".")[1])).nbf * 1000 > Date.now() ? ask() :
        main.innerHTML = '<h1>Orders</h1><p data-testid="account">Signed in</p><button onclick="post(\\'/refresh\\', localStorage.token).then(show)">Reload</button><button onclick="post(\\'/end\\').then(ask)">Sign out</button>';
      localStorage.token ? post("/refresh", localStorage.token).then(show) : ask();
    </script>`,
    "/login": async (request, response) => {
      if ((await text(request)) !== env.CODE) return response.writeHead(401).end();
      state.signIns++;
      issue(response);
    },
    "/refresh": async (request, response) => {
      const token = await text(request);
      const valid = state.singleUse ? state.valid.delete(token) : state.valid.has(token);
      return valid ? issue(response) : response.writeHead(401).end();
    },
    "/end": (...exchange) => {
      state.valid.clear();
      reply("")(...exchange);
    },
  });
  return { ...app, state };
}

async function run(app, role, chapters, settings = {}, variables = env) {
  const files = Object.entries(chapters).map(([id, chapter], index) => [
    `manifest/${index + 1}0-${id}.yaml`,
    { title: id, role: "staff", steps: [shot], ...chapter },
  ]);
  const folder = await project({
    "manifest/manual.yaml": manual(app.url, { roles: { staff: role }, ...settings }),
    ...Object.fromEntries(files),
  });
  onTestFinished(folder.remove);
  const shown = async (id) =>
    JSON.parse(await folder.read(`output/evidence/en/${id}.json`)).shown.at(-1).text;
  return { ...(await folder.json(["run", "--workers", "3"], { env: variables })), shown };
}

test.each([
  ["without `verify`", { steps }, {}, {}],
  [
    "with `verify`, in chapters that run together",
    { steps, verify },
    { writes: "none" },
    { reads: ["POST /refresh"] },
  ],
])(
  "a single-use refresh token is replaced by signing in again, %s",
  async (_name, role, chapter, settings) => {
    const ran = await run(
      await appWithRefreshTokens(),
      role,
      { a: chapter, b: chapter, c: chapter },
      settings,
    );
    expect(codes(ran)).toEqual([]);
    expect(await Promise.all(["a", "b", "c"].map(ran.shown))).toEqual(Array(3).fill(["Orders"]));
  },
);

test("a chapter may sign out and picture the form, and the next one signs in again", async () => {
  const app = await appWithRefreshTokens();
  app.state.singleUse = false;
  const ran = await run(app, { steps }, { first: {}, out: { steps: [click("Sign out"), shot] }, next: {} });
  expect([codes(ran), app.state.signIns]).toEqual([[], 2]);
  expect(await Promise.all(["out", "next"].map(ran.shown))).toEqual([["Welcome"], ["Orders"]]);
});

test.each([
  ["once is begun again", 1, []],
  ["every time fails", 9, ["a SIGN_IN_EXPIRED"]],
])("a chapter whose session ends halfway %s", async (_name, times, expected) => {
  const app = await appWithRefreshTokens();
  const refresh = app.routes["/refresh"];
  let calls = 0;
  app.routes["/refresh"] = (request, response) =>
    ++calls % 2 === 0 && calls / 2 <= times ? response.writeHead(401).end() : refresh(request, response);
  const ran = await run(app, { steps }, { a: { steps: [click("Reload"), shot] } });
  expect([codes(ran), app.state.signIns]).toEqual([expected, 2]);
});

test.each([
  ["with `verify`", { steps, verify }],
  ["without it", { steps }],
])("a token that is not valid yet by the page's clock is named as the cause, %s", async (_name, role) => {
  const ran = await run(await appWithRefreshTokens(), role, { a: {} }, { clock: "2020-01-15T09:00:00Z" });
  const message = expect.stringMatching(/`clock`.*not valid yet.*`nbf`/);
  expect([ran.exitCode, ran.problems]).toMatchObject([1, [{ message }]]);
});

test("a wrong password fails without `verify` too", async () => {
  const ran = await run(await appWithRefreshTokens(), { steps }, { a: {} }, {}, { CODE: "wrong-guess-13" });
  expect(ran.problems).toMatchObject([{ code: "SIGN_IN_REFUSED", message: expect.stringContaining("401") }]);
});

test("a page that asks for a password for another reason is no sign-in form", async () => {
  const app = await appWithRefreshTokens();
  app.routes["/settings"] =
    `<h1>Door</h1><label>Code <input type="password"></label><button>Continue</button>`;
  const ran = await run(app, { steps }, { a: { start: "/settings" } });
  expect([codes(ran), app.state.signIns]).toEqual([[], 1]);
});

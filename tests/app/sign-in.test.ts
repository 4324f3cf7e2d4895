import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { stat, writeFile } from "node:fs/promises";
import { text } from "node:stream/consumers";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { findBrowser } from "../../cli/driver/browser/search.js";
import { manual, project } from "../support/project.js";
import { reply, served, writesTo } from "./window.js";

const PASSWORD = "correct horse 42";
const env = { PASSWORD, TENANT: "tenant-8841" };

/** Signed in means a cookie that the server knows, and something in each kind of storage. */
async function appWithSignIn(person = "") {
  const sessions = new Set();
  const form = `<label>Password <input type="password" id="password"></label><button id="go">Sign in</button><script>
    go.onclick = async () => {
      if (!(await fetch("/login", { method: "POST", body: password.value })).ok) return;
      localStorage.account = JSON.stringify({ tenant: localStorage.tenant });
      localStorage.remembered = btoa("ann:" + password.value);
      sessionStorage.tab = "open";
      location.reload();
    };
    ${person}
  </script>`;
  const home = `<h1>Home</h1><script>
    fetch("/leave").then(({ ok }) => ok && setTimeout(close, 2000));
    if (sessionStorage.tab && JSON.parse(localStorage.account).tenant === localStorage.tenant) document.write('<p data-testid="account">Ann</p>');
  </script>`;
  const app = await served({
    "/": (request, response) =>
      reply(sessions.has(request.headers.cookie) ? home : form, "text/html")(request, response),
    "/login": async (request, response) => {
      if ((await text(request)) !== PASSWORD) return response.writeHead(401).end();
      const cookie = `session=${sessions.size}`;
      sessions.add(cookie);
      response.writeHead(204, { "set-cookie": `${cookie}; HttpOnly` }).end();
    },
  });
  return { ...app, sessions };
}

const next = [expect.stringMatching(/ login staff$/)];
const verify = { testid: "account" };
const steps = [
  { action: "fill", target: { label: "Password" }, text: "${PASSWORD}" },
  { action: "click", target: { role: "button", name: "Sign in" } },
];
const chapter = { title: "Home", role: "staff", writes: "none", steps: [{ action: "expect", ...verify }] };

async function projectFor(app, role) {
  const folder = await project({
    "manifest/manual.yaml": manual(app.url, { roles: { staff: role }, storage: { tenant: "${TENANT}" } }),
    "manifest/10-one.yaml": chapter,
    "manifest/20-two.yaml": chapter,
  });
  onTestFinished(folder.remove);
  return folder;
}

const foundIn = (folder, secret) =>
  spawnSync("grep", ["-rlF", secret, folder.root], { encoding: "utf8" }).stdout;

test("a role signs in once for its chapters, and leaves no secret behind", async () => {
  const app = await appWithSignIn();
  const folder = await projectFor(app, { steps, verify });
  expect(await folder.json(["run"], { env })).toMatchObject({ exitCode: 0, problems: [] });
  expect(writesTo(app)).toEqual(["POST /login"]);
  expect([foundIn(folder, PASSWORD), foundIn(folder, env.TENANT)]).toEqual(["", ""]);
});

test("a wrong password is tried once, and is one problem at the role's `verify`", async () => {
  const app = await appWithSignIn();
  const folder = await projectFor(app, { steps, verify });
  const { exitCode, problems, output } = await folder.json(["run"], {
    env: { ...env, PASSWORD: "wrong horse 43" },
  });
  const message = expect.stringContaining("The steps of the role staff did not sign it in");
  expect([exitCode, problems]).toMatchObject([1, [{ file: "manifest/manual.yaml", message }]]);
  expect(writesTo(app)).toEqual(["POST /login"]);
  expect(output).not.toContain("wrong horse");
});

test("a role without steps asks for `login`, and a saved sign-in of a newer format is named as such", async () => {
  const folder = await projectFor(await appWithSignIn(), { verify });
  expect((await folder.json(["run"], { env })).problems).toMatchObject([{ code: "SIGN_IN_MISSING", next }]);
  await folder.write(".manualwright/sign-ins/staff.json", `{ "formatVersion": 2 }`);
  expect((await folder.json(["run"], { env })).problems).toMatchObject([{ code: "FORMAT_NEWER" }]);
});

// The page's script plays the person, once `login` has had ample time to begin watching.
const person = `fetch("/person").then(({ ok }) => ok && setTimeout(() => {
  password.focus(); document.execCommand("insertText", false, "${PASSWORD}"); go.click();
}, 500))`;
const hasXvfb = !spawnSync("Xvfb", ["-help"]).error;

async function login(folder, app, more = {}) {
  const screen = execa("Xvfb", ["-displayfd", "1", "-nolisten", "tcp"], { reject: false });
  onTestFinished(() => void screen.kill());
  const DISPLAY = `:${Number(await once(screen.stdout, "data"))}`;
  const running = folder.start(["login", "staff"], {
    env: { ...env, ...more, DISPLAY },
    all: true,
    timeout: 120_000,
  });
  const asked = new Promise((resolve) =>
    running.all.on("data", (part) => /Sign in as staff/.test(part) && resolve()),
  );
  app.routes["/person"] = (...exchange) => asked.then(() => reply({})(...exchange));
  return running.finally(() => delete app.routes["/person"]);
}

test.skipIf(!hasXvfb)(
  "`login` saves a private sign-in without secrets, which serves until it expires",
  async () => {
    const app = await appWithSignIn(person);
    const folder = await projectFor(app, { verify });
    const { exitCode, all } = await login(folder, app);
    expect([exitCode, all]).toEqual([
      0,
      expect.stringContaining("secret in remembered, which was not saved"),
    ]);
    const file = ".manualwright/sign-ins/staff.json";
    expect((await stat(folder.path(file))).mode & 0o777).toBe(0o600);
    expect(await folder.read(file)).not.toMatch(/horse|tenant-8841|remembered/);
    expect(existsSync(folder.path(".manualwright/.gitignore"))).toBe(true);

    expect(await folder.json(["run"], { env })).toMatchObject({ exitCode: 0, problems: [] });
    app.sessions.clear();
    const { problems } = await folder.json(["run", "one"], { env });
    expect(problems).toMatchObject([{ code: "SIGN_IN_EXPIRED", next }]);
  },
);

test.skipIf(!hasXvfb)("`login` for a role without `verify` ends when the window closes", async () => {
  const app = await appWithSignIn(person);
  app.routes["/leave"] = reply({});
  const folder = await projectFor(app, {});
  const closable = `#!/bin/sh\nexec "${(await findBrowser({ headed: true })).path}" "$@" --blink-settings=allowScriptsToCloseWindows=true\n`;
  await writeFile(folder.path("browser"), closable, { mode: 0o755 });
  const { exitCode, all } = await login(folder, app, { MANUALWRIGHT_BROWSER: folder.path("browser") });
  expect([exitCode, all]).toEqual([0, expect.stringContaining("Signed in as staff")]);
  const { cookies, origins } = JSON.parse(await folder.read(".manualwright/sign-ins/staff.json"));
  expect([cookies, origins]).toMatchObject([
    [{ name: "session" }],
    [{ sessionStorage: [{ name: "tab", value: "open" }] }],
  ]);
});

import { cp, rm } from "node:fs/promises";
import { createServer, request as forward } from "node:http";
import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { glob } from "tinyglobby";
import { expect, test } from "vitest";
import { configure } from "../../support/demo.js";
import { example } from "../../support/examples.js";
import { exampleScreens } from "./example-screens.js";

// EXPLORE="" takes the default limits, and other flags may be given. With KEEP=folder the projects are kept there.
const flags = (process.env.EXPLORE ?? "--max-screens 7 --max-time 1200").split(" ").filter(Boolean);

const apps = [
  { name: "verdaccio", role: "developer", signIn: /^POST \/-\/verdaccio\/sec\/login/ },
  { name: "node-red", role: "admin", signIn: /^POST \/auth\/token/ },
  { name: "vendure", role: "admin", signIn: /"query":"mutation AttemptLogin/ },
];

/** Passes everything on to the app. `writes` has each request that is neither a GET nor a GraphQL query. */
async function countingProxy(url) {
  const { port, pathname } = new URL(url);
  const writes = [];
  const server = createServer(async (request, response) => {
    const { method, url: path, headers } = request;
    const body = await text(request);
    if (!/^(GET|HEAD)$/.test(method) && !/"query":"query /.test(body))
      writes.push(`${method} ${path} ${body}`);
    forward({ host: "127.0.0.1", port, method, path, headers }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    )
      .on("error", () => response.destroy())
      .end(body);
  });
  server.on("upgrade", ({ url: path, headers }, socket) => {
    const app = connect(Number(port), "127.0.0.1");
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
    app.write(`GET ${path} HTTP/1.1\r\n${lines.join("")}\r\n`);
    for (const [from, to] of [
      [app, socket],
      [socket, app],
    ])
      from.on("error", () => to.destroy()).pipe(to);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const close = () => void server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}${pathname}`, writes, [Symbol.dispose]: close };
}

test.each(apps)(
  "the drafts for $name pass, and it gets no write but the sign-ins",
  async ({ name, role, signIn }) => {
    await using copy = await example(name);
    using proxy = await countingProxy(copy.url);
    await configure(copy, { "app.url": proxy.url });
    for (const file of await glob(["manifest/[0-9]*", "manifest/lock/*"], { cwd: copy.root }))
      await rm(copy.path(file));

    const began = performance.now();
    const { result, exitCode, output } = await copy.json(["explore", "--role", role, "--write", ...flags]);
    const explored = performance.now();
    const run = await copy.json(["run"]);
    const seconds = [explored - began, performance.now() - explored].map((ms) => Math.round(ms / 1000));
    const lines = result.screens.map(({ kind, route, title }) => `${kind} ${route} ${title}`);
    const listed = exampleScreens[name];
    const missed = listed.filter((pattern) => !lines.some((line) => new RegExp(pattern, "i").test(line)));
    console.log(
      `${name}: ${listed.length - missed.length} of ${listed.length}; explore, run: ${seconds} s; missed: ${missed}`,
    );
    if (process.env.KEEP) {
      await copy.write("explore.txt", output);
      await cp(copy.root, `${process.env.KEEP}/${name}`, { recursive: true });
    }

    expect(exitCode).toBe(0);
    expect(run.problems.filter(({ severity }) => severity === "error")).toEqual([]);
    expect(run.result.chapters.map(({ chapter }) => chapter)).toEqual(
      result.screens.flatMap(({ chapter }) => chapter ?? []),
    );
    expect(run.result.chapters.length).toBeGreaterThanOrEqual(2);
    expect(proxy.writes.filter((write) => !signIn.test(write))).toEqual([]);
    expect(proxy.writes.length).toBeGreaterThan(0);
    expect((await copy.json(["build", "--to", "html"])).exitCode).toBe(0);
  },
);

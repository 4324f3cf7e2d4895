import { rm } from "node:fs/promises";
import { expect, test } from "vitest";
import { codes, shot, snapshot, verdicts } from "../pipeline/notes.js";
import { manual, project, serve } from "../support/project.js";

/** Counts its notes, prints its address, and logs each write with the instance that got it. */
const SERVER = `
  import { appendFileSync } from "node:fs";
  import { createServer } from "node:http";
  const { PORT, MANUALWRIGHT_INSTANCE, PRINT_PORT } = process.env;
  let notes = 0;
  createServer(({ method, url, headers }, response) => {
    if (method === "POST") {
      notes = url === "/reset" ? 0 : notes + 1;
      appendFileSync("writes.log", MANUALWRIGHT_INSTANCE + " " + url + "\\n");
    }
    if (url !== "/") return response.end(String(notes));
    response.writeHead(200, { "content-type": "text/html" }).end(
      "<h1>Notes at " + (PRINT_PORT ? PORT : headers.host) + "</h1><p id=where></p><p id=count data-testid=count>Count: " + notes + "</p>" +
      "<button>Add</button><script>where.textContent = location.href + ' in ' + navigator.language;" +
      "document.querySelector('button').onclick = async () =>" +
      "count.textContent = 'Count: ' + await (await fetch('/notes', { method: 'POST' })).text()</script>");
  }).listen(PORT, "127.0.0.1");`;

async function countingProject(app = {}) {
  const unused = await serve({});
  await unused.close();
  const settings = (instances) =>
    manual("", {
      locales: ["en", "de", "fr"],
      app: { url: unused.url, start: "node server.mjs", reset: "node reset.mjs", instances, ...app },
    });
  const steps = [
    { action: "click", target: { text: "Add" } },
    { action: "expect", target: { text: "Count: 2" } },
    shot,
  ];
  const folder = await project({
    "server.mjs": SERVER,
    "reset.mjs": 'await fetch("http://127.0.0.1:" + process.env.PORT + "/reset", { method: "POST" });',
    "manifest/manual.yaml": settings(2),
    "manifest/10-add.yaml": {
      title: "Add",
      given: [{ request: "POST /given" }],
      state: ["GET /count"],
      steps,
    },
  });
  return { ...folder, settings, port: new URL(unused.url).port };
}

test("editions are spread over the instances, and give the bytes that one instance gives", async () => {
  await using folder = await countingProject();
  const two = await folder.json(["run"]);
  expect(verdicts(two)).toEqual(["add en passed", "add de passed", "add fr passed"]);
  const writes = (await folder.read("writes.log")).trim().split("\n");
  const pass = (number) => ["/reset", "/given", "/notes"].map((path) => `${number} ${path}`);
  expect(writes.filter((line) => line.startsWith("1"))).toEqual([...pass(1), ...pass(1)]);
  expect(writes.filter((line) => line.startsWith("2"))).toEqual(pass(2));
  const files = await snapshot(folder);
  await rm(folder.path("output"), { recursive: true });
  await rm(folder.path("manifest/lock"), { recursive: true });
  await folder.write("manifest/manual.yaml", folder.settings(1));
  expect(codes(await folder.json(["run"]))).toEqual(codes(two));
  expect(await snapshot(folder)).toEqual(files);
});

test("an edition that shows its instance's own port is run again on the first", async () => {
  await using folder = await countingProject();
  const run = await folder.json(["run"], { env: { PRINT_PORT: "1" } });
  expect([run.exitCode, codes(run)[0]]).toEqual([0, "warning INSTANCE_UNUSED"]);
  expect(await folder.read("output/evidence/de/add.json")).toContain(`Notes at ${folder.port}`);
});

test("instances that would share a server are refused", async () => {
  await using folder = await countingProject({
    url: "http://127.0.0.1:4000",
    reset: "curl localhost:4000/reset",
  });
  const { problems } = await folder.json(["validate"]);
  expect(problems.map(({ message }) => message)).toEqual([
    '"reset" names port 4000, so every instance would use the first one\'s server. Write $PORT in its place.',
  ]);
});

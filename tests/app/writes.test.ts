import { expect, test } from "vitest";
import { manual, project } from "../support/project.js";
import { reply, served, writesTo } from "./window.js";

const page = `<h1>Cameras</h1><p id="said"></p>
  <button onclick="setTimeout(() => fetch('/autosave', { method: 'PUT' }), 20000)">Edit</button>
  <button onclick="onbeforeunload = (event) => event.preventDefault(); onpagehide = () => navigator.sendBeacon('/draft')">Draft</button>
  <button onclick="fetch('/drop', { method: 'POST' }).catch(() => setTimeout(() => click(), 100))">Pay</button>
  <script>
    const headers = { authorization: "Bearer token-5521" };
    fetch("/cameras", { headers });
    document.modelContext.registerTool({ name: "add", description: "Adds a camera", async execute({ name }) {
      await new Promise((resolve) => setTimeout(resolve, 500));
      await fetch("/cameras?key=private", { method: "POST", body: name, headers });
      said.textContent = "Added";
    } });
  </script>`;
const click = (name) => ({ action: "click", target: { role: "button", name } });

test("a run lets through what each chapter lists and no more, and its cards say so", async () => {
  let cameras = 0;
  const app = await served({
    "/": page,
    "GET /cameras": (request, response) =>
      reply({ cameras }, undefined, request.headers.authorization ? 200 : 401)(request, response),
    "POST /cameras": (...exchange) => reply({ id: ++cameras }, undefined, 201)(...exchange),
    "/drop": (request) => request.resume().on("end", () => request.socket.destroy()),
  });
  await using folder = await project({
    "manifest/manual.yaml": manual(app.url),
    "manifest/10-add.yaml": {
      title: "Add",
      writes: [{ request: "POST /cameras", count: 1 }],
      state: ["GET /cameras"],
      steps: [
        { action: "callTool", tool: "add", input: { name: "Gate" } },
        { action: "expect", target: { text: "Added" } },
      ],
    },
    "manifest/20-late.yaml": { title: "Late", writes: "none", steps: [click("Edit")] },
    "manifest/30-leaving.yaml": { title: "Leaving", writes: "none", steps: [click("Draft")] },
    "manifest/40-few.yaml": {
      title: "Few",
      writes: [{ request: "POST /cameras" }],
      steps: [{ action: "wait" }],
    },
    "manifest/50-dropped.yaml": { title: "Dropped", steps: [click("Pay")] },
  });
  const { exitCode, problems } = await folder.json(["run"]);
  expect([exitCode, ...problems.map(({ chapter, code }) => `${chapter} ${code}`)]).toEqual([
    1,
    "late WRITE_UNEXPECTED",
    "leaving WRITE_UNEXPECTED",
    "few WRITE_MISSING",
    "dropped WRITE_UNKNOWN",
  ]);
  // Chromium itself repeats a request whose reused connection drops, so the card does not claim that it arrived once.
  expect(writesTo(app).join()).toMatch(/^POST \/cameras(,POST \/drop)+$/);
  const dropped = JSON.parse(await folder.read("output/evidence/en/dropped.json"));
  expect(dropped.writes).toMatchObject([{ request: "POST /drop", count: 1 }]);
  expect(dropped.notProved).toContainEqual(expect.stringContaining("arrived only once"));
  const card = await folder.read("output/evidence/en/add.json");
  expect(card).not.toMatch(/private|token-5521/);
  expect(JSON.parse(card)).toMatchObject({
    verdict: "passed",
    writes: [{ request: "POST /cameras", count: 1, status: 201, steps: [1] }],
    state: [{ request: "GET /cameras", before: { cameras: 0 }, after: { cameras: 1 } }],
  });
});

import { expect, test } from "vitest";
import { manual, project } from "../../support/project.js";
import { club } from "./club.js";

test("explore and its drafts change nothing in an app that is full of traps, and find its screens", async () => {
  await using app = await club();
  await using made = await project({ "manifest/manual.yaml": manual(app.url) });
  const { result, problems } = await made.json(["explore", "--write", "--max-time", "900"]);
  expect(app.changes()).toEqual([]);
  expect(problems).toEqual([]);
  expect(result.screens.map(({ section, kind, title }) => `${section} / ${kind} ${title}`)).toEqual([
    "Home / page Home",
    "Home / dialog Hand the club over",
    "Members / page Members",
    "Members / dialog New member",
    "Members / page Members: Details",
    "Archive / page Archive",
    "Deleted items / page Deleted items",
    "Calendar / page Calendar",
    "Reports / menu Reports",
    "Reports / page Fees",
    "Settings / page Settings",
    "Settings / tab Settings: Mail",
  ]);
  expect(result.screens.find(({ title }) => title === "Fees").steps).toEqual([
    { action: "hover", target: { text: "Reports" } },
    { action: "click", target: { role: "link", name: "Fees" } },
  ]);
  const reasons = Object.fromEntries(result.skipped.map(({ label, reason }) => [label, reason]));
  expect(reasons).toMatchObject({
    "Sign out": "acts",
    Onward: "acts",
    Partner: "outside",
    List: "download",
    "Tidy up": "request",
    Shuffle: "acts",
    "Carry on": "dialog",
    Later: "alike",
  });
  // The workers ran, so it is their sockets that were muted.
  expect(result.stopped).toEqual(expect.arrayContaining(["POST /act/worker", "DELETE /act/frame"]));
  expect(app.received.filter((line) => line === "GET /socket").length).toBeGreaterThanOrEqual(4);
  expect(new Set(app.received.filter((line) => line.startsWith("GET /members/"))).size).toBeLessThanOrEqual(
    5,
  );

  const run = await made.json(["run"]);
  expect(run.result.chapters.map(({ verdict }) => verdict)).toEqual(Array(11).fill("passed"));
  expect(run.problems.map(({ severity, code, chapter }) => [severity, code, chapter])).toEqual([
    ["warning", "WRITE_BLOCKED", "settings"],
    ["warning", "WRITE_BLOCKED", "settings-mail"],
  ]);
  expect(app.changes()).toEqual([]);
});

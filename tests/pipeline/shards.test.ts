import { cp } from "node:fs/promises";
import { expect, test } from "vitest";
import { clicking, codes, notesApp, notesProject, snapshot, verdicts } from "./notes.js";

test("merged shards give the bytes of one run, and merge refuses an incomplete or stale set", async () => {
  await using app = await notesApp();
  const chapters = {
    a: clicking("add"),
    b: clicking("view", { needs: ["a"] }),
    c: clicking("veiw", { needs: ["a"] }),
  };
  const copy = () => notesProject(app, chapters, { locales: ["en", "ja"] });
  await using whole = await copy();
  await using merged = await copy();
  const once = await whole.json(["run"]);
  for (const index of [1, 2]) {
    await using machine = await copy();
    const { result } = await machine.json(["run", "--shard", `${index}/2`]);
    expect([...new Set(result.chapters.map(({ chapter }) => chapter))]).toEqual(
      index === 1 ? ["a", "c"] : ["b"],
    );
    await cp(machine.path(result.shard), merged.path(`artifacts/${index}`), { recursive: true });
  }
  const requests = app.received.length;

  const half = await merged.json(["merge", "artifacts/1"]);
  expect(half.problems).toMatchObject([
    { code: "SHARD_MISSING", next: [expect.stringMatching(/run --shard 2\/2$/)] },
  ]);
  await merged.write("manifest/2-b.yaml", clicking("add"));
  expect(codes(await merged.json(["merge", "artifacts"]))).toEqual(["error SHARD_STALE"]);
  await merged.write("manifest/2-b.yaml", chapters.b);

  const all = await merged.json(["merge", "artifacts"]);
  expect([all.exitCode, all.problems, verdicts(all)]).toEqual([1, once.problems, verdicts(once)]);
  expect(await snapshot(merged)).toEqual(await snapshot(whole));
  expect(app.received.length).toBe(requests);
});

test("merge warns of shards that ran on other sources", async () => {
  await using app = await notesApp();
  const settings = { app: { url: app.url, reset: app.reset, sources: ["src"] } };
  await using folder = await notesProject(app, { a: clicking("view"), b: clicking("view") }, settings);
  for (const index of [1, 2]) {
    await folder.write("src/app.js", `version ${index}`);
    await folder.json(["run", "--shard", `${index}/2`]);
  }
  expect(codes(await folder.json(["merge"]))).toEqual(["warning SHARD_STALE"]);
});

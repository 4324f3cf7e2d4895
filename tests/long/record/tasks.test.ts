import { readdir, rm } from "node:fs/promises";
import { beforeAll, describe, test } from "vitest";
import { tasks } from "../../draft/tasks.js";
import { serveGallery } from "../../gallery/serve.js";
import { example } from "../../support/examples.js";
import { manual, project } from "../../support/project.js";
import { startRecording, userBrowser } from "../../support/recording.js";

const chosen = new RegExp(process.env.CASES ?? "");

async function gallery(own) {
  const app = await serveGallery([...new Set(own.map(({ start }) => start.slice(1)))]);
  const screen = { width: 800, height: 760, scale: 1 };
  const made = await project({ "manifest/manual.yaml": manual(app.url, { screen }) });
  return { ...made, stop: app.close };
}

/** With the example's settings and sign-in, and none of its chapters. */
async function bareExample(name) {
  const made = await example(name, { settings: { "screen.scale": 1, review: {} } });
  for (const file of await readdir(made.path("manifest")))
    if (/^(\d|lock)/.test(file)) await rm(made.path(`manifest/${file}`), { recursive: true });
  return made;
}

const apps = Object.entries(tasks)
  .map(([app, all]) => ({ app, own: all.filter(({ id }) => chosen.test(`${app} ${id}`)) }))
  .filter(({ own }) => own.length > 0);

describe.concurrent.each(apps)("$app", ({ app, own }) => {
  let made: Awaited<ReturnType<typeof gallery | typeof example>>;
  const recorded = new Map();
  const problems = [];

  // One task after another, since each begins with a reset of the app.
  beforeAll(async () => {
    made = await (app === "gallery" ? gallery(own) : bareExample(app));
    await using browser = await userBrowser();
    for (const { id, start, role, perform } of own) {
      const flags = [...(start ? ["--start", start] : []), ...(role ? ["--role", role] : [])];
      const { page, result } = await startRecording(browser, made, [id, ...flags]);
      const fault = await perform(page).then(() => undefined, String);
      await page.close();
      recorded.set(id, { ...(await result()), fault });
    }
    for (const command of ["run", "review"])
      problems.push(...(await made.json([command], { env: { PASSWORD: "lighthouse-42" } })).problems);
    return () => made.stop().then(process.env.CASES ? () => console.log(made.root) : made.remove);
  }, 1_800_000);

  test.for(own)("$id", async ({ id, actions, says }, { expect }) => {
    const { result, problems: proof, chapter, fault } = recorded.get(id);
    expect(fault).toBeUndefined();
    const errors = [...proof, ...problems].filter(
      ({ severity, chapter = id }) => severity === "error" && chapter === id,
    );
    expect(errors).toEqual([]);
    expect(result.proved).toBe(true);
    const taken = chapter.steps
      .map(({ action }) => action)
      .filter((action) => !/^(screenshot|expect|waitFor)$/.test(action));
    expect(taken.join(" ")).toMatch(new RegExp(`^(${actions})$`));
    const page = await made.read(`output/en/${id}.md`);
    for (const words of [...says, "](images/"]) expect(page).toContain(words);
  });
});

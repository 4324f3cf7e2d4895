import { expect, onTestFinished, test } from "vitest";
import { parse } from "yaml";
import { createEdition } from "../../cli/manifest/edition.js";
import { openProject } from "../../cli/manifest/load.js";
import { ChapterRun } from "../../cli/replay/chapter-run.js";
import { openRuntime } from "../../cli/replay/runtime.js";
import { writeTarget } from "../../cli/report/text.js";
import { demo } from "../support/demo.js";
import { example } from "../support/examples.js";

const settings = { "screen.scale": 1 };

/** A screen is a chapter and the step after which it shows. */
const apps = [
  { name: "demo", open: () => demo(settings), screens: { "camera-add": 1, tour: 0, "camera-remove": 3 } },
  {
    name: "verdaccio",
    open: () => example("verdaccio", { settings }),
    screens: { "find-package": 1, versions: 2, "sign-in": 1 },
  },
  {
    name: "node-red",
    open: () => example("node-red", { settings }),
    screens: { "sign-in": 0, "test-flow": 0, "edit-node": 1 },
  },
];

test.each(apps)("every target that probe --all prints on $name matches that element alone", async (app) => {
  await using copy = await app.open();
  const { project } = await openProject({ cwd: copy.root });
  const runtime = await openRuntime(project, { signal: new AbortController().signal });
  onTestFinished(() => runtime.close());
  const edition = createEdition(project.manual, "en");
  // Not the label: `probe` prints the name that a reader sees, and `find` the one that the lock keeps.
  const identity = ({ testid, role, box }) => ({ testid, role, box });

  for (const [id, step] of Object.entries(app.screens)) {
    const { result, problems } = await copy.json(["probe", "--all", "--chapter", id, "--step", String(step)]);
    expect(problems).toEqual([]);
    expect(result.elements.length).toBeGreaterThan(2);

    const chapter = project.chapters.find((each) => each.id === id);
    const { session } = await ChapterRun.openAt(
      runtime,
      { edition, chapter, policy: "declared", pictures: false },
      step,
    );
    const found = [];
    for (const { target } of result.elements) {
      const pasted = parse(writeTarget(target));
      found.push({ target: pasted, matches: (await session.find(pasted)).map(identity) });
    }
    await session.close();
    const listed = result.elements.map((element) => ({
      target: element.target,
      matches: [identity(element)],
    }));
    expect.soft(found, `${id}, step ${step}`).toEqual(listed);
  }
});

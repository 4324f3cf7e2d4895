import { readFileSync } from "node:fs";
import { stat } from "node:fs/promises";
import { expect, test } from "vitest";
import { createEdition } from "../../cli/manifest/edition.js";
import { loadProject } from "../../cli/manifest/load.js";
import { readRecord, recordChanges } from "../../cli/record/store.js";
import { project, serve } from "../support/project.js";

const CHAPTERS = 100;
const page = `<!doctype html><title>Noise</title><button data-testid=go>Go</button><canvas width=190 height=180></canvas>
  <script>const pen = document.querySelector("canvas").getContext("2d"), noise = pen.createImageData(190, 180);
  noise.data.forEach((_, at) => { noise.data[at] = at % 4 === 3 ? 255 : Math.random() * 256 }); pen.putImageData(noise, 0, 0)</script>`;

/** In MB, the memory of a process and all that it started, with shared pages counted once. */
function treeMemory(pid) {
  try {
    const own = Number(/^Pss: +(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, "utf8"))[1]) / 1024;
    const children = readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").match(/\d+/g) ?? [];
    return children.reduce((sum, child) => sum + treeMemory(child), own);
  } catch {
    return 0;
  }
}

test.runIf(process.platform === "linux")(
  "the documents of 100 chapters at scale 2 take under 600 MB",
  async () => {
    await using app = await serve({ "/": page });
    const shot = { action: "screenshot", annotate: [{ testid: "go" }] };
    const chapter = { title: "Noise", writes: "none", steps: [shot, shot] };
    await using made = await project({
      "manifest/manual.yaml": { title: "Large", app: { url: app.url } },
      ...Object.fromEntries(
        Array.from({ length: CHAPTERS }, (_, n) => [`manifest/${n}-c${n}.yaml`, chapter]),
      ),
    });
    expect((await made.json(["run", "c0"])).problems).toEqual([]);
    // One chapter's Record stands in for the others', which spares 99 replays.
    const { project: loaded } = await loadProject(made.root);
    const edition = createEdition(loaded.manual, "en");
    const { record } = await readRecord(loaded, loaded.chapters[0], edition, { pictures: true });
    for (const each of loaded.chapters) {
      const steps = record.steps.map((step, index) => ({ ...step, stepId: each.plan[index].id }));
      for (const { path, content } of recordChanges(loaded, each, edition, { ...record, steps }))
        if (content) await made.write(path.slice(made.root.length), content);
    }

    const build = made.start(["build", "--to", "html,pdf,docx"]);
    let peak = 0;
    const sampling = setInterval(() => {
      peak = Math.max(peak, treeMemory(build.pid));
    }, 100);
    const { exitCode, stderr } = await build.finally(() => clearInterval(sampling));
    expect(exitCode, stderr).toBe(0);
    const sizes = await Promise.all(
      ["pdf", "docx"].map(async (format) => (await stat(made.path(`output/en/manual.${format}`))).size / 1e6),
    );
    console.log(`Peak ${Math.round(peak)} MB; files of ${sizes.map(Math.round).join(" and ")} MB`);
    expect(Math.min(...sizes)).toBeGreaterThan(80);
    expect(peak).toBeGreaterThan(100);
    expect(peak).toBeLessThan(600);
  },
);

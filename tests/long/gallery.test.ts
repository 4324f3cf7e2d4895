import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { fractionInside } from "../../cli/record/boxes.js";
import { serveGallery } from "../gallery/serve.js";
import { widgets } from "../gallery/widgets.js";
import { manual, project } from "../support/project.js";

const pages = Object.keys(widgets).filter((page) => new RegExp(process.env.PAGES ?? "").test(page));
let app: Awaited<ReturnType<typeof serveGallery>>;
beforeAll(async () => {
  app = await serveGallery(pages);
});
afterAll(() => app.close());

const chapterId = ({ find }) => find.trim().toLowerCase().replaceAll(" ", "-");
const pick = (elements, find, nth = 0) =>
  elements.filter(({ role, label }) => `${role} ${label}`.startsWith(find))[nth]?.target;

describe.each(pages)("%s", (page) => {
  const own = widgets[page].filter((widget) => new RegExp(process.env.CASES ?? "").test(chapterId(widget)));
  const targets = new Map();
  let made: Awaited<ReturnType<typeof project>>;
  let problems: { chapter: string; code: string; message: string }[];

  beforeAll(async () => {
    made = await project({
      "manifest/manual.yaml": manual(`${app.url}/${page}`, { screen: { width: 800, height: 760, scale: 1 } }),
    });
    const probe = async (...after) =>
      (await made.json(["probe", "--all", ...after.flatMap((step) => ["--after", JSON.stringify(step)])]))
        .result.elements;
    const listed = await probe();
    if (process.env.PAGES)
      console.log(
        made.root,
        listed.map(({ role, label, target }) => `${role} ${label} ${JSON.stringify(target)}`).join("\n"),
      );
    for (const [index, widget] of own.entries()) {
      const opening = widget.opener ? [{ action: "click", target: pick(listed, widget.opener) }] : [];
      const target = pick(widget.opener ? await probe(...opening) : listed, widget.find, widget.nth);
      targets.set(widget, target);
      if (!target) continue;
      // What `probe` printed is pasted as it is, also as an annotation.
      const annotate = [target, ...(widget.whole ? [{ css: widget.whole }] : [])];
      const steps = [
        ...opening,
        ...(widget.opener ? [] : [{ action: "screenshot", annotate }]),
        { ...widget.step, target, ...(widget.to && { to: pick(listed, widget.to) }) },
        { action: "expect", target: { css: "#result" }, text: widget.result },
      ];
      await made.write(`manifest/${index + 10}-${chapterId(widget)}.yaml`, {
        title: widget.find,
        writes: "none",
        steps,
      });
    }
    ({ problems } = await made.json(["run"]));
    return process.env.PAGES ? undefined : made.remove;
  });

  test.each(own)("$find", async (widget) => {
    const id = chapterId(widget);
    expect(targets.get(widget), "probe lists it").toBeDefined();
    expect(JSON.stringify(targets.get(widget))).not.toMatch(/"css"|"nth"/);
    expect(
      problems.filter(({ chapter }) => chapter === id).map(({ code, message }) => `${code}: ${message}`),
    ).toEqual([]);
    expect(await made.read(`output/en/${id}.md`)).toContain(widget.says);
    if (!widget.whole) return;
    const { content } = JSON.parse(await made.read(`.manualwright/records/en/${id}/record.json`));
    const [ring, whole] = content.record.steps[0].shot.marks.map(({ box }) => box);
    expect(fractionInside(whole, ring), "the ring surrounds the whole control").toBeGreaterThan(0.9);
    expect(ring.width).toBeLessThan(whole.width + 48);
  });
});

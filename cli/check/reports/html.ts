import type { Element } from "hast";
import { toHtml } from "hast-util-to-html";
import { h } from "hastscript";
import { plural, printable } from "../../report/text.js";
import { type Comparison, type Finding, isSameJob } from "../drift.js";
import { describePlace } from "../messages.js";
import type { PixelChange } from "../pixels.js";
import { type CheckResult, headline, pictureNote, summarizeChapters } from "../summary.js";
import { differencePicture } from "./difference.js";
import { style } from "./style.js";

function outlines({ before, after, regions }: PixelChange): Element[] {
  const across = (length: number) => `${((100 * length) / Math.max(before.width, after.width)).toFixed(2)}%`;
  const down = (length: number) => `${((100 * length) / Math.max(before.height, after.height)).toFixed(2)}%`;
  return regions.map(({ x, y, width, height }) =>
    h("span.region", {
      style: { left: across(x), top: down(y), width: across(width), height: down(height) },
    }),
  );
}

/** A click enlarges the picture through the checkbox, so that the report needs no script. */
function figure(caption: string, png: Uint8Array, over: Element[] = []): Element {
  const src = `data:image/png;base64,${Buffer.from(png).toString("base64")}`;
  const picture = h("label", h("input", { type: "checkbox" }), h("img", { src, alt: caption }), over);
  return h("figure", h("figcaption", caption), picture);
}

async function showComparison({ place, before, after, change }: Comparison): Promise<Element> {
  const figures =
    before && change
      ? [
          figure("Before", before),
          figure("After", after),
          figure("Difference", await differencePicture(before, after, change), outlines(change)),
        ]
      : [figure("The screen when the step failed", after)];
  const heading = `${describePlace(place).replace(/^(picture|step)/, (word) => word[0]?.toUpperCase() + word.slice(1))} (${place.edition.name})`;
  return h("section", h("h4", heading), h(".pictures", figures));
}

/** A picture goes with the finding that names it, or else with a change on screen in its chapter. */
function findOwner({ place }: Comparison, findings: Finding[]): Finding | undefined {
  const inRun = findings.filter(
    ({ problem, places }) => problem.severity === "error" && places.some((other) => isSameJob(other, place)),
  );
  const names = ({ places }: Finding) =>
    places.some((other) => isSameJob(other, place) && other.planned === place.planned);
  return inRun.find(names) ?? inRun[0];
}

async function showFinding({ problem }: Finding, comparisons: Comparison[], id: string): Promise<Element> {
  const { severity, code, message, file, line, next } = problem;
  const pictures: Element[] = [];
  for (const comparison of comparisons) pictures.push(await showComparison(comparison));
  // The command that writes this report is of no use in it.
  const commands = next.filter((command) => !command.includes(" --html "));
  const [, lead = "", rest] = /^(.*?(?:no longer works\.|$))\s*(.*)/s.exec(printable(message)) ?? [];
  return h(
    `article.${severity}`,
    { id },
    h("h3", lead),
    rest ? h("p", rest) : [],
    h("p.aside", [code, file && (line ? `${file}:${line}` : file)].filter(Boolean).join(" · ")),
    commands.map((command) => h("pre", h("code", command))),
    pictures,
  );
}

/** One line a chapter, which links to its first problem and has the lesser changes folded under it. */
function showSummary(checked: CheckResult, findings: Finding[]): Element {
  const items = summarizeChapters(checked).map(({ id, title, kind, state, folded }) => {
    const first = findings.findIndex(({ places }) => places.some(({ chapter }) => chapter.id === id));
    const name = first < 0 ? h("span", title) : h("a", { href: `#problem-${first + 1}` }, title);
    const more = h(
      "details",
      h("summary", `${plural(folded.length, "more change")} in its pictures`),
      folded.map((message) => h("p", printable(message))),
    );
    return h(
      "li",
      name,
      " ",
      h(`b.${kind ?? (state === "up to date" ? "current" : "unrun")}`, state),
      folded.length > 0 ? more : [],
    );
  });
  return h("ul.summary", items);
}

/** One file that works from disk, with no script and no request. */
export async function htmlReport(checked: CheckResult): Promise<string> {
  const { title, checks } = checked;
  const findings = checked.findings.filter(({ problem }) => !problem.folded);
  const comparisons = checks.flatMap((check) => check.comparisons);
  const owners = comparisons.map((comparison) => findOwner(comparison, findings));
  const articles: Element[] = [];
  for (const [number, finding] of findings.entries()) {
    articles.push(
      await showFinding(
        finding,
        comparisons.filter((_, index) => owners[index] === finding),
        `problem-${number + 1}`,
      ),
    );
  }
  const policy = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";
  const head = h(
    "head",
    h("meta", { charset: "utf-8" }),
    h("meta", { name: "viewport", content: "width=device-width, initial-scale=1" }),
    h("meta", { httpEquiv: "Content-Security-Policy", content: policy }),
    h("title", `Check of ${title}`),
    h("style", style),
  );
  const main = h(
    "main",
    h("h1", headline(checked)),
    h("p.aside", `${title} · ${pictureNote(checked)}`),
    showSummary(checked, findings),
    articles.length > 0 ? [h("h2", "What to do"), ...articles] : [],
  );
  return `<!doctype html>\n${toHtml(h("html", { lang: "en" }, head, h("body", main)))}\n`;
}

import type { Element } from "hast";
import { toHtml } from "hast-util-to-html";
import { h } from "hastscript";
import { printable } from "../../report/text.js";
import { type Account, headlineOf, pictureNote, statusWords } from "../account.js";
import { type Exhibit, type Finding, sameRun } from "../drift.js";
import { describePlace, titleAt } from "../messages.js";
import type { PixelChange } from "../pixels.js";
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

async function showExhibit({ place, before, after, change }: Exhibit): Promise<Element> {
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
function ownerOf({ place }: Exhibit, findings: Finding[]): Finding | undefined {
  const inRun = findings.filter(
    ({ problem, places }) => problem.severity === "error" && places.some((other) => sameRun(other, place)),
  );
  const names = ({ places }: Finding) =>
    places.some((other) => sameRun(other, place) && other.planned === place.planned);
  return inRun.find(names) ?? inRun[0];
}

async function showFinding({ problem }: Finding, exhibits: Exhibit[]): Promise<Element> {
  const { severity, code, message, file, line, next } = problem;
  const pictures: Element[] = [];
  for (const exhibit of exhibits) pictures.push(await showExhibit(exhibit));
  return h(
    `article.${severity}`,
    h("h3", printable(message)),
    h("p.aside", [code, file && (line ? `${file}:${line}` : file)].filter(Boolean).join(" · ")),
    next.map((command) => h("p.aside", "Next: ", h("code", command))),
    pictures,
  );
}

function chapterTable({ verdicts }: Account): Element {
  const rows = verdicts.map(({ run, status }) =>
    h("tr", h("td", titleAt(run)), h("td", run.edition.name), h(`td.${status}`, statusWords[status])),
  );
  const head = ["Chapter", "Edition", "State"].map((name) => h("th", name));
  return h("table", h("thead", h("tr", head)), h("tbody", rows));
}

/** One file that works from disk, with no script and no request. */
export async function htmlReport(account: Account): Promise<string> {
  const { title, findings, verdicts } = account;
  const exhibits = verdicts.flatMap((verdict) => verdict.exhibits);
  const owners = exhibits.map((exhibit) => ownerOf(exhibit, findings));
  const articles: Element[] = [];
  for (const finding of findings) {
    articles.push(
      await showFinding(
        finding,
        exhibits.filter((_, index) => owners[index] === finding),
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
    h("h1", headlineOf(account)),
    h("p.aside", `${title} · ${pictureNote(account)}`),
    articles.length > 0 ? [h("h2", "What differs"), ...articles] : [],
    h("h2", "Chapters"),
    chapterTable(account),
  );
  return `<!doctype html>\n${toHtml(h("html", { lang: "en" }, head, h("body", main)))}\n`;
}

import type { Shot } from "../../record/record.js";
import type { Box } from "../../report/problem.js";
import { area, centre, overlap } from "../boxes.js";
import { boxOf, clipped, textBoxes, windowBox } from "./geometry.js";
import { atAGlance } from "./glance.js";
import { missingGlyphs } from "./glyphs.js";
import { stackAt } from "./hit.js";
import { holderOf, letteringOf } from "./lettering.js";
import { describe, labelOf, testIdOf } from "./naming.js";
import { isVeiled } from "./redact.js";
import { isShowing, openModal, sightOf, unpainted } from "./sight.js";
import { busySigns, errorSigns } from "./signs.js";
import { allElements, holds, idOf, lineOf, queryAll } from "./tree.js";
import { unanswered } from "./work.js";

/** What a part of the window shows. */
export interface Contents {
  /** The text in it, without what is covered. */
  text: string;
  lines: Box[];
  /** How many characters there are of each font size. */
  sizes: Record<number, number>;
  missing: string[];
  signs: Shot["signs"];
  unanswered: string[];
  /** It holds something that may move by the browser's own clock. */
  restless: boolean;
}

export function contents(frame: Box): Contents {
  return atAGlance(() => contentsIn(frame));
}

function contentsIn(frame: Box): Contents {
  const restless = queryAll("video, marquee, embed, object, img[src*='.gif' i], progress:not([value])").some(
    isShowing,
  );
  const found: Contents = {
    text: "",
    lines: [],
    sizes: {},
    missing: [],
    signs: [],
    unanswered: unanswered(),
    restless,
  };
  const { text, runs } = letteringOf(document.documentElement);
  const modal = openModal();
  let end = 0;
  for (const run of runs) {
    const words = text.slice(run.start, run.end);
    const holder = holderOf(run);
    if (words.trim() === "") continue;
    const boxes = run.source instanceof Text ? textBoxes(run.source) : [boxOf(holder)];
    if (!boxes.some((box) => area(overlap(box, frame)) > 0) || isVeiled(holder) || unpainted(holder))
      continue;
    const lines = boxes
      .map((box) => clipped(holder, box).shown)
      .filter((box) => area(overlap(box, frame)) > 0);
    if (lines.length === 0) continue;
    const { fontSize, fontFamily } = getComputedStyle(holder);
    const size = Math.round(Number.parseFloat(fontSize));
    found.text += (run.start === end ? "" : "\n") + words;
    end = run.end;
    found.missing.push(...missingGlyphs(words, fontFamily));
    if (modal && !holds(modal, holder) && sightOf(holder, { modal }).state !== "seen") continue;
    found.lines.push(...lines);
    found.sizes[size] = (found.sizes[size] ?? 0) + words.trim().length;
  }
  const pictured = (element: Element): boolean =>
    area(overlap(boxOf(element), frame)) > 0 && sightOf(element, { modal }).state === "seen";
  const busy = busySigns(runs.map(holderOf)).filter(pictured);
  found.signs.push(...busy.map((element) => ({ kind: "busy" as const, label: describe(element) })));
  found.signs.push(
    ...errorSigns()
      .filter(pictured)
      .map((element) => ({ kind: "error" as const, label: labelOf(element) })),
  );
  return found;
}

/** Whether the document shows nothing at all: no words, pictures, controls or shapes. */
export function isBlank(): boolean {
  const { text, runs } = letteringOf(document.documentElement);
  const worded = runs.some(
    (run) => text.slice(run.start, run.end).trim() !== "" && !unpainted(holderOf(run)),
  );
  const isShape = (element: Element): boolean => {
    const { backgroundColor, backgroundImage } = getComputedStyle(element);
    const coloured = backgroundColor !== "rgba(0, 0, 0, 0)" && area(boxOf(element)) < 0.9 * area(windowBox());
    return element !== document.body && (coloured || backgroundImage !== "none");
  };
  if (
    worded ||
    queryAll("img, svg, canvas, video, iframe, embed, input, button, select, textarea").some(isShowing)
  )
    return false;
  return !allElements().filter(isShape).some(isShowing);
}

/** The element that is drawn in a region, or its close ancestor that has a test id. */
export function elementIn(region: Box): number | undefined {
  const [top] = stackAt(centre(region));
  const named =
    top &&
    lineOf(top)
      .slice(0, 3)
      .find((element) => testIdOf(element) !== undefined);
  return top && idOf(named ?? top);
}

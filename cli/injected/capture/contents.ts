import { area, centre, intersection } from "../../record/boxes.js";
import type { Shot } from "../../record/record.js";
import type { Box } from "../../report/problem.js";
import { unansweredRequests } from "../clock/polls.js";
import { clipped, elementBox, textBoxes, windowBox } from "../dom/geometry.js";
import { stackAt } from "../dom/hit.js";
import { busyIndicators, errorIndicators, isPlainlyBusy } from "../dom/indicators.js";
import { withReadCache } from "../dom/read-cache.js";
import { allElements, containsDeep, elementToId, queryAll, selfAndAncestors } from "../dom/tree.js";
import { checkVisibility, hiddenReason, isShowing, openModal } from "../dom/visibility.js";
import { describeElement, getTestId, readLabel } from "../labels/naming.js";
import { isMasked } from "../redaction/masks.js";
import { renderedText, runElement } from "../redaction/rendered-text.js";
import {
  brokenImages,
  loadingFonts,
  loadingImages,
  type MissingAsset,
  missingIconFont,
  undrawnIcons,
} from "./assets.js";
import { missingGlyphs } from "./glyphs.js";
import { iconBoxes } from "./icons.js";
import { fieldsWithBrowserWords } from "./locale.js";

/** What a part of the window shows. */
export interface Contents {
  /** The text in it, without what is covered. */
  text: string;
  /** Lines of text, and icons. */
  lines: Box[];
  /** How many characters there are of each font size. */
  sizes: Record<number, number>;
  /** The characters that no font has. */
  missing: string[];
  missingIconFonts: string[];
  brokenImages: string[];
  /** What plainly has not finished loading. */
  loading: string[];
  indicators: Shot["indicators"];
  unanswered: string[];
  /** It holds something that may move by the browser's own clock. */
  animated: boolean;
  /** The types of the fields that show words of the browser's own. */
  browserWorded: string[];
}

export function contents(frame: Box, failedUrls: string[]): Contents {
  return withReadCache(() => contentsIn(frame, failedUrls));
}

function contentsIn(frame: Box, failedUrls: string[]): Contents {
  const animated = queryAll("video, marquee, embed, object, img[src*='.gif' i], progress:not([value])").some(
    isShowing,
  );
  const found: Contents = {
    text: "",
    lines: iconBoxes(frame),
    sizes: {},
    missing: [],
    missingIconFonts: [],
    brokenImages: [],
    loading: [],
    indicators: [],
    unanswered: [...unansweredRequests(), ...loadingFonts().map((family) => `the font ${family}`)],
    animated,
    browserWorded: [],
  };
  const { text, runs } = renderedText(document.documentElement);
  const modal = openModal();
  let end = 0;
  for (const run of runs) {
    const words = text.slice(run.start, run.end);
    const holder = runElement(run);
    if (words.trim() === "") continue;
    const boxes = run.source instanceof Text ? textBoxes(run.source) : [elementBox(holder)];
    if (!boxes.some((box) => area(intersection(box, frame)) > 0) || isMasked(holder) || hiddenReason(holder))
      continue;
    const lines = boxes
      .map((box) => clipped(holder, box).shown)
      .filter((box) => area(intersection(box, frame)) > 0);
    if (lines.length === 0) continue;
    const { fontSize, fontFamily, fontWeight } = getComputedStyle(holder);
    const size = Math.round(Number.parseFloat(fontSize));
    found.text += (run.start === end ? "" : "\n") + words;
    end = run.end;
    found.missing.push(...missingGlyphs(words, { fontFamily, fontWeight }));
    const iconFont = missingIconFont(run, words);
    if (iconFont !== undefined) found.missingIconFonts.push(iconFont);
    if (modal && !containsDeep(modal, holder) && checkVisibility(holder, { modal }).state !== "visible")
      continue;
    found.lines.push(...lines);
    found.sizes[size] = (found.sizes[size] ?? 0) + words.trim().length;
  }
  const pictured = (element: Element): boolean =>
    area(intersection(elementBox(element), frame)) > 0 &&
    checkVisibility(element, { modal }).state === "visible";
  const busy = busyIndicators(runs.map(runElement)).filter(pictured);
  // What lies behind a dialog is dimmed, and still in the picture.
  const drawn = (element: Element): boolean => {
    const { state, shown, cover } = checkVisibility(element, { modal });
    return (
      area(intersection(shown, frame)) > 0 &&
      (state === "visible" || (!!modal && cover === modal)) &&
      !isMasked(element)
    );
  };
  const names = (assets: MissingAsset[]): string[] =>
    assets.filter(({ element }) => drawn(element)).map(({ name }) => name);
  found.brokenImages = names(brokenImages(failedUrls));
  found.missingIconFonts.push(...names(undrawnIcons(failedUrls)));
  found.loading = [
    ...busy.filter((element) => isPlainlyBusy(element) && !isMasked(element)).map(describeElement),
    ...names(loadingImages()).map((name) => `the image ${name}`),
  ];
  found.indicators.push(
    ...busy.map((element) => ({ kind: "busy" as const, label: describeElement(element) })),
  );
  found.indicators.push(
    ...errorIndicators()
      .filter(pictured)
      .map((element) => ({ kind: "error" as const, label: readLabel(element) })),
  );
  found.browserWorded = fieldsWithBrowserWords()
    .filter((field) => pictured(field) && !isMasked(field) && getComputedStyle(field).opacity !== "0")
    .map(({ type }) => type);
  return found;
}

/** Whether the document shows nothing at all: no words, pictures, controls or shapes. */
export function isBlank(): boolean {
  const { text, runs } = renderedText(document.documentElement);
  const worded = runs.some(
    (run) => text.slice(run.start, run.end).trim() !== "" && !hiddenReason(runElement(run)),
  );
  const isShape = (element: Element): boolean => {
    const { backgroundColor, backgroundImage } = getComputedStyle(element);
    const coloured =
      backgroundColor !== "rgba(0, 0, 0, 0)" && area(elementBox(element)) < 0.9 * area(windowBox());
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
    selfAndAncestors(top)
      .slice(0, 3)
      .find((element) => getTestId(element) !== undefined);
  return top && elementToId(named ?? top);
}

import { centre, fractionInside, intersection, padBox } from "../../record/boxes.js";
import type { Box } from "../../report/problem.js";
import { clipped, elementBox, textBoxes } from "../dom/geometry.js";
import { stackAt, withPointerEvents } from "../dom/hit.js";
import { withSheet } from "../dom/styles.js";
import { allElements, containsDeep, idToElement, queryAll, renderedChildren } from "../dom/tree.js";
import { findIcons } from "./icons.js";

const HIGHLIGHT = "manualwright-margin";
const NATIVE_FIELD = "input, select, textarea";

let undo: (() => void)[] = [];

/**
 * Leaves out the neighbouring text, fields and icons that a picture would show only a piece of. Nothing that shows
 * in `kept`, or belongs to the elements `ids`, is touched. The page's DOM and layout do not change.
 */
export function hideCutText(crop: Box, kept: Box[], ids: number[]): void {
  showCutText();
  const subjects = ids.map(idToElement);
  const isSubject = (element?: Element) =>
    subjects.some((subject) => element && containsDeep(subject, element));
  const touches = (box: Box, frame: Box) => fractionInside(box, frame) > 0;
  const isCut = (holder: Element, boxes: Box[]): boolean => {
    if (!boxes.some((box) => touches(box, crop)) || isSubject(holder)) return false;
    const lines = boxes.map((box) => clipped(holder, box).shown).filter((line) => touches(line, crop));
    const overlaps = lines.flatMap((line) =>
      kept.filter((box) => touches(line, padBox(box, -2))).map((box) => intersection(line, box)),
    );
    // Text that shows over a kept part, such as a tooltip's, belongs to the picture. Text behind a dialog does not.
    if (overlaps.some((overlap) => !isSubject(stackAt(centre(overlap))[0]))) return false;
    const showing = lines.filter((line) => kept.every((box) => fractionInside(line, box) < 1));
    return showing.some((line) => overlaps.length > 0 || fractionInside(line, padBox(crop, 0.5)) < 0.999);
  };
  const { texts, pieces } = withPointerEvents(() => ({
    texts: allElements().flatMap((holder) =>
      [...renderedChildren(holder)].filter(
        (node) => node instanceof Text && node.data.trim() && isCut(holder, textBoxes(node)),
      ),
    ),
    pieces: [...queryAll(NATIVE_FIELD), ...findIcons(crop)].filter(
      (element) =>
        !subjects.some((subject) => containsDeep(element, subject)) && isCut(element, [elementBox(element)]),
    ),
  }));
  for (const piece of pieces) {
    const fade = piece.animate({ opacity: 0 }, { fill: "forwards" });
    undo.push(() => fade.cancel());
  }
  if (texts.length === 0) return;
  const highlight = new Highlight();
  for (const node of texts) {
    const range = new Range();
    range.selectNodeContents(node);
    highlight.add(range);
  }
  CSS.highlights.set(HIGHLIGHT, highlight);
  undo.push(withSheet(`::highlight(${HIGHLIGHT}) { color: transparent; fill: transparent }`), () =>
    CSS.highlights.delete(HIGHLIGHT),
  );
}

export function showCutText(): void {
  for (const step of undo) step();
  undo = [];
}

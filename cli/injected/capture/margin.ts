import { centre, fractionInside, intersection, padBox } from "../../record/boxes.js";
import type { Box } from "../../report/problem.js";
import { boxOf, clipped, textBoxes } from "../dom/geometry.js";
import { stackAt, withPointerEvents } from "../dom/hit.js";
import { withSheet } from "../dom/styles.js";
import { allElements, childrenOf, containsDeep, elementOf } from "../dom/tree.js";

const HIGHLIGHT = "manualwright-margin";
const FIELDS = "input, select, textarea";

let undo: (() => void)[] = [];

/**
 * Leaves out the neighbouring text that a picture's margin would show only a piece of. `inner` is the picture
 * without its margin, and `ids` are the elements that it is of. The page's DOM and layout do not change.
 */
export function hideCutText(crop: Box, inner: Box, ids: number[]): void {
  showCutText();
  const subjects = ids.map(elementOf);
  const isSubject = (element?: Element) =>
    subjects.some((subject) => element && containsDeep(subject, element));
  const touches = (box: Box, frame: Box) => fractionInside(box, frame) > 0;
  const isCut = (holder: Element, boxes: Box[]): boolean => {
    if (!boxes.some((box) => touches(box, crop)) || isSubject(holder)) return false;
    const lines = boxes.map((box) => clipped(holder, box).shown).filter((line) => touches(line, crop));
    const reaching = lines.filter((line) => touches(line, padBox(inner, -2)));
    // Text that shows inside the margin, such as a tooltip's, is part of the picture. Text behind a dialog is not.
    if (reaching.some((line) => !isSubject(stackAt(centre(intersection(line, inner)))[0]))) return false;
    const inMargin = lines.some((line) => fractionInside(line, inner) < 1);
    return (
      inMargin &&
      (reaching.length > 0 || lines.some((line) => fractionInside(line, padBox(crop, 0.5)) < 0.999))
    );
  };
  const { texts, fields } = withPointerEvents(() => ({
    texts: allElements().flatMap((holder) =>
      [...childrenOf(holder)].filter(
        (node) => node instanceof Text && node.data.trim() && isCut(holder, textBoxes(node)),
      ),
    ),
    fields: allElements().filter((element) => element.matches(FIELDS) && isCut(element, [boxOf(element)])),
  }));
  for (const field of fields) {
    const fade = field.animate({ opacity: 0 }, { fill: "forwards" });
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

import type { Box } from "../../report/problem.js";
import { elementBox } from "../dom/geometry.js";
import { cleanSpaces } from "../dom/text.js";
import { closest, selfAndAncestors } from "../dom/tree.js";
import { EDITOR, hiddenReason, visiblePart } from "../dom/visibility.js";
import { inputsIn, TOGGLE } from "./kinds.js";
import { DIALOG } from "./naming.js";
import { hasBackground } from "./pieces.js";

export const BOUNDARY = `${DIALOG}, form, fieldset, li, tr, [role=row], main, nav, body`;
const TOOLBAR = "[role=toolbar], [class*=toolbar i], [class*=menubar i]";
const MAX_UNIT_LENGTH = 5;

/** The box that is drawn around an input. Text inside it is the value, a placeholder or a unit. */
export function drawnFrame(input: Element): Element {
  const shown = visiblePart(input);
  const editor = closest(input, EDITOR);
  if (editor || input.matches(TOGGLE)) return editor ?? (shown.matches("label") ? input : shown);
  const isFramed = (each: Element): boolean => {
    const { borderBottomStyle, borderBottomWidth, boxShadow } = getComputedStyle(each);
    return (
      (borderBottomStyle !== "none" && borderBottomWidth !== "0px") ||
      boxShadow !== "none" ||
      hasBackground(each) ||
      // Material Design draws the outline with a notch for the label.
      each.lastElementChild?.matches("fieldset[aria-hidden=true]") === true
    );
  };
  const tallest = Math.max(64, elementBox(shown).height + 24);
  const near = selfAndAncestors(shown).slice(0, 6);
  // What takes the keys of a slider is its thumb, and the reader sees its track.
  if (input.matches("[role=slider], [type=range]"))
    return near.find((each) => elementBox(each).width > 64 && elementBox(each).height <= tallest) ?? shown;
  return (
    near.find((each) => !each.matches(BOUNDARY) && elementBox(each).height <= tallest && isFramed(each)) ??
    shown
  );
}

/** The space between two boxes on one line, which is negative where they overlap. */
function gapBetween(a: Box, b: Box): number {
  const sharesLine = a.y < b.y + b.height - 2 && b.y < a.y + a.height - 2;
  return sharesLine ? Math.max(a.x - b.x - b.width, b.x - a.x - a.width) : Number.POSITIVE_INFINITY;
}

/** The formatting buttons that stand between an editor and its label. */
export function findToolbar(input: Element, frame: Box): Element | undefined {
  if (!input.matches("textarea, [contenteditable]")) return undefined;
  const isOnTop = (bar: Element): boolean => {
    const { x, y, width, height } = elementBox(bar);
    return (
      height > 0 &&
      Math.abs(y + height - frame.y) <= 16 &&
      Math.abs(x - frame.x) <= 24 &&
      width <= frame.width + 48
    );
  };
  const around = selfAndAncestors(input).slice(1, 6).at(-1);
  return [...(around?.querySelectorAll(TOOLBAR) ?? [])].find((bar) => !bar.contains(input) && isOnTop(bar));
}

/** The field that a button stands in or against, such as the one whose calendar it opens. */
export function findAttachedField(button: Element): Element | undefined {
  for (const around of selfAndAncestors(button).slice(1, 6)) {
    if (elementBox(around).height > 120) break;
    const [field, other] = inputsIn(around);
    if (!field) continue;
    return !other && !field.matches(TOGGLE) && gapBetween(elementBox(field), elementBox(button)) <= 48
      ? field
      : undefined;
  }
  return undefined;
}

/** The boxes of the units, such as $ or kg, that are drawn as the ends of a field. */
export function unitBoxes(field: Element): Box[] {
  const own = elementBox(field);
  return selfAndAncestors(field)
    .slice(0, 2)
    .flatMap((each) => [each.previousElementSibling, each.nextElementSibling])
    .flatMap((each) => {
      const { length } = cleanSpaces(each?.textContent);
      if (!each || length === 0 || length > MAX_UNIT_LENGTH || hiddenReason(each)) return [];
      if (each.matches("a, button, label, td, th, :has(a, button, label)")) return [];
      const box = elementBox(each);
      return gapBetween(own, box) <= 1 && Math.abs(box.height - own.height) <= 4 ? [box] : [];
    });
}

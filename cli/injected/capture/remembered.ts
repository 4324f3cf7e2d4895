import type { Box } from "../../report/problem.js";
import { elementBox } from "../dom/geometry.js";
import { allElements, renderedChildren, selfAndAncestors } from "../dom/tree.js";
import { isShowing } from "../dom/visibility.js";
import { FIELD, shownValue } from "../labels/naming.js";

/** The fields and lines of text that match a pattern. A line counts whole, as the words after a match move with it. */
export function boxesMatching(source: string): Box[] {
  const pattern = new RegExp(source);
  const ownText = (element: Element): string =>
    element.matches(FIELD)
      ? (shownValue(element) ?? "")
      : [...renderedChildren(element)].map((node) => (node instanceof Text ? node.data : " ")).join("");
  const line = (element: Element): Element =>
    selfAndAncestors(element).find((each) => getComputedStyle(each).display !== "inline") ?? element;
  return allElements()
    .filter((each) => pattern.test(ownText(each)) && isShowing(each))
    .map((each) =>
      elementBox(elementBox(line(each)).height > 4 * elementBox(each).height ? each : line(each)),
    );
}

import { area, intersection } from "../../record/boxes.js";
import type { Box } from "../../report/problem.js";
import { clipped, elementBox, toBox } from "../dom/geometry.js";
import { allElements, containsDeep } from "../dom/tree.js";
import { isShowing, openModal, paints } from "../dom/visibility.js";

/** Anything larger is a photograph or a chart, on which a badge may lie. A logo is wider than it is tall. */
const LARGEST = { width: 320, height: 96 };

/** The icons, logos and status dots in a part of the window. */
export function findIcons(frame: Box): Element[] {
  return allElements().filter((element) => {
    const box = toBox(element.getBoundingClientRect());
    const small =
      box.width <= LARGEST.width && box.height <= LARGEST.height && Math.min(box.width, box.height) >= 4;
    return small && area(intersection(box, frame)) > 0 && isIcon(element, box) && isShowing(element);
  });
}

/** Where those are that no dialog covers. */
export function iconBoxes(frame: Box): Box[] {
  const modal = openModal();
  return findIcons(frame)
    .filter((icon) => !modal || containsDeep(modal, icon))
    .map((icon) => clipped(icon, elementBox(icon)).shown);
}

function isIcon(element: Element, { width, height }: Box): boolean {
  if (element.matches("svg, img, canvas")) return true;

  if (element instanceof SVGElement) return element instanceof SVGImageElement;
  if (width > 3 * height || element.textContent?.trim()) return false;
  const { backgroundImage, maskImage } = getComputedStyle(element);
  const generated = ["::before", "::after"].some(
    (part) => getComputedStyle(element, part).content !== "none",
  );
  return generated || backgroundImage !== "none" || maskImage !== "none" || paints(element);
}

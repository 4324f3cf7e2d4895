import { withoutObserving } from "../dom/changes.js";
import { elementBox } from "../dom/geometry.js";
import { cleanSpaces, visibleText } from "../dom/text.js";
import { closest, descendants, idToElement, queryAll } from "../dom/tree.js";
import { isShowing } from "../dom/visibility.js";

/** Between the element and its tooltip, in CSS pixels. */
const GAP = 6;

let shown: { owner: Element; tooltip: HTMLElement } | undefined;

/** The `title` that the browser would show for the hovered element, unless it tells the reader nothing new. */
export function titleAt(id: number): string | undefined {
  const element = idToElement(id);
  const hovered = descendants(element).findLast((each) => each.matches(":hover")) ?? element;
  const owner = closest(hovered, "[title]:not(iframe), svg:has(> title), svg :has(> title)");
  const title = (owner?.getAttribute("title") ?? owner?.querySelector("title")?.textContent)?.trim();
  if (!owner || !title || queryAll("[role=tooltip]").some(isShowing)) return undefined;
  const repeats = cleanSpaces(title) === visibleText(owner) && owner.scrollWidth <= owner.clientWidth + 1;
  return repeats ? undefined : title;
}

/** The browser draws a tooltip outside the page, where it cannot be captured. This draws a copy inside the page. */
export function showTooltip(id: number): boolean {
  const owner = idToElement(id);
  const title = titleAt(id);
  hideTooltip();
  if (!title) return false;
  const tooltip = Object.assign(document.createElement("div"), { popover: "manual", textContent: title });
  tooltip.style.cssText = `all: unset; position: absolute; display: block; width: max-content; max-width: min(400px, 90vw);
    padding: 3px 7px; font: 12px/1.35 system-ui, sans-serif; white-space: pre-line; overflow-wrap: anywhere;
    color: #1f1f1f; background: #fff; border: 1px solid #767676; box-shadow: 0 1px 3px #0004; pointer-events: none`;
  tooltip.dir = "auto";
  (closest(owner, "dialog") ?? document.documentElement).append(tooltip);
  tooltip.showPopover();
  const { x, y, width, height } = elementBox(owner);
  const { offsetWidth, offsetHeight } = tooltip;
  const below = y + height + GAP;
  const top = below + offsetHeight <= innerHeight ? below : Math.max(0, y - GAP - offsetHeight);
  tooltip.style.top = `${scrollY + top}px`;
  tooltip.style.left = `${scrollX + Math.max(0, Math.min(x + width / 2, innerWidth - offsetWidth - GAP))}px`;
  shown = { owner, tooltip };
  return true;
}

export function hideTooltip(): void {
  withoutObserving(() => shown?.tooltip.remove());
  shown = undefined;
}

export function tooltipIn(element: Element): Element | undefined {
  return shown && element.contains(shown.owner) ? shown.tooltip : undefined;
}

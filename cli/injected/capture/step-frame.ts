import type { Box } from "../../report/problem.js";
import { closest, elementToId, idToElement, queryAll } from "../dom/tree.js";
import { isShowing } from "../dom/visibility.js";
import { getTestId } from "../labels/naming.js";
import { settings } from "../settings.js";
import { clipExtent } from "./subject.js";

export function shownTestIds(): string[] {
  const named = queryAll(`[${CSS.escape(settings.testIdAttribute)}]`).filter(isShowing);
  return [...new Set(named.flatMap((element) => getTestId(element) ?? []))];
}

/** The element that takes the keys, unless that is the page itself or a frame in it. */
export function focusedElement(): number | undefined {
  const element = queryAll(":focus:not(body, iframe)").at(-1);
  return element && elementToId(element);
}

/** The dialog or menu that holds an element, by which a reader knows where they are. */
export function popupAround(id: number): Box | undefined {
  const popup = closest(idToElement(id), "dialog, [role=dialog], [role=alertdialog], [role=menu]");
  return popup && clipExtent(elementToId(popup)).box;
}

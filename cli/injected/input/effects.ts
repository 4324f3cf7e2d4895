import { roundBox } from "../../record/boxes.js";
import { changes } from "../dom/changes.js";
import { elementBox } from "../dom/geometry.js";
import { isRefusal, MESSAGE } from "../dom/indicators.js";
import { visibleText } from "../dom/text.js";
import {
  allElements,
  closest,
  containsDeep,
  descendants,
  idToElement,
  queryAll,
  selfAndAncestors,
} from "../dom/tree.js";
import { shownValue } from "../labels/naming.js";
import { POPUP } from "./lists.js";

/** Whether the last input changed the page outside its own control and the list that this opens. */
export function actionChangedPage(controlId?: number): boolean {
  const control = controlId === undefined ? undefined : idToElement(controlId);
  const isOwn = (element: Element): boolean =>
    !!closest(element, `${POPUP}, select`) ||
    !!element.querySelector(POPUP) ||
    (!!control && (containsDeep(control, element) || containsDeep(element, control)));
  return [...changes.shown, ...changes.reworded].some((element) => element.isConnected && !isOwn(element));
}

/**
 * What a drag may change in this document, as text to compare. Undefined on a canvas, which cannot be read.
 * An id of -1 stands for an element in another frame. `placed`: the source's place counts, as nothing is scrolled.
 */
export function dragState(sourceId: number, goalId: number, placed: boolean): string | undefined {
  const [source, goal] = [idToElement(sourceId), idToElement(goalId)];
  if ([source, goal].some((each) => each.matches("canvas, :has(canvas)"))) return undefined;
  // A toast that refuses the drop is no effect of it, and neither is the empty box that it comes in.
  const refusals = queryAll(MESSAGE).filter((each) => isRefusal(each) || !each.textContent?.trim());
  const elements = allElements().filter((each) => !refusals.some((refusal) => refusal.contains(each)));
  const lineage = selfAndAncestors(source).map((each) => elements.indexOf(each));
  return JSON.stringify([
    // A clock or a counter changes its digits by itself.
    visibleText(document.documentElement, {
      skip: (each) => each.matches("[aria-live]") || refusals.includes(each),
    }).replace(/\d/g, ""),
    elements.filter((each) => each.checkVisibility()).length,
    lineage,
    // Not those of the source, which a press alone may mark as selected.
    [...goal.attributes].map(({ value }) => value),
    [source, goal].map((each) => [visibleText(each), each.getAttribute("aria-valuenow")]),
    placed && [source, ...descendants(source).slice(0, 200)].map((each) => roundBox(elementBox(each))),
    queryAll("input, textarea, select").map((field) => shownValue(field)),
    sourceId === goalId && String(getSelection()),
  ]);
}

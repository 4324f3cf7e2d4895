import type { LocalTarget } from "../../manifest/targets.js";
import { withPointerEvents } from "../dom/hit.js";
import { visibleText } from "../dom/text.js";
import { elementToId, idToElement, selfAndAncestors } from "../dom/tree.js";
import { checkVisibility } from "../dom/visibility.js";
import { getTestId, isControl } from "../labels/naming.js";
import { currentDom } from "./dom-snapshot.js";
import { type ElementPosition, toPosition } from "./inventory.js";

/** For each target's levels, every element that they name. */
export function locate(targets: LocalTarget[][]): ElementPosition[][] {
  const dom = currentDom();
  return withPointerEvents(() =>
    targets.map((levels) => dom.find(levels).map((element) => toPosition(element, dom.visibility(element)))),
  );
}

export function measure(ids: number[]): ElementPosition[] {
  const { modal } = currentDom();
  return withPointerEvents(() =>
    ids
      .map(idToElement)
      .map((element) => toPosition(element, checkVisibility(element, { modal, thorough: true }))),
  );
}

export function read(id?: number): string {
  return visibleText(id === undefined ? document.documentElement : idToElement(id));
}

/** Waits for the user's next click, keeps it from the app, and gives the element that they meant. */
export function pick(): Promise<number> {
  return new Promise((resolve) => {
    const done = new AbortController();
    const take = (event: MouseEvent): void => {
      if (event.altKey) return;
      event.preventDefault();
      event.stopImmediatePropagation();
      if (event.type !== "click") return;
      const hit = event.composedPath()[0] as Element;
      const near = selfAndAncestors(hit).slice(0, 5);
      done.abort();
      resolve(elementToId(near.find(isControl) ?? near.slice(0, 2).find(getTestId) ?? hit));
    };
    for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"] as const) {
      addEventListener(type, take, { capture: true, signal: done.signal });
    }
  });
}

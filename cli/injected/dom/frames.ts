import type { LocalTarget } from "../../manifest/targets.js";
import { area } from "../../record/boxes.js";
import type { Box } from "../../report/problem.js";
import { isReachable } from "../targets/chain.js";
import { currentDom } from "../targets/dom-snapshot.js";
import { type ElementPosition, toPosition } from "../targets/inventory.js";
import { contentBox } from "./geometry.js";
import { containsDeep, idToElement } from "./tree.js";
import { checkVisibility, openModal } from "./visibility.js";

/** How a frame's own coordinates map to those of its parent. */
export interface Placement {
  x: number;
  y: number;
  scale: number;
}

export function placement(id: number): Placement {
  const frame = idToElement(id);
  const { x, y, scale } = contentBox(frame);
  const { paddingLeft, paddingTop } = getComputedStyle(frame);
  return {
    x: x + Number.parseFloat(paddingLeft) * scale,
    y: y + Number.parseFloat(paddingTop) * scale,
    scale,
  };
}

/** Judges what was located inside a frame once more, as part of the document that holds the frame. */
export function toParentCoordinates(id: number, inner: ElementPosition[]): ElementPosition[] {
  const frame = idToElement(id);
  const { x, y, scale } = placement(id);
  const modal = openModal();
  const moved = (box: Box): Box => ({
    x: x + box.x * scale,
    y: y + box.y * scale,
    width: box.width * scale,
    height: box.height * scale,
  });
  return inner.map((each) => {
    const own = { ...each, box: moved(each.box), shown: moved(each.shown) };
    const part = area(own.shown) > 0 ? own.shown : undefined;
    const outer = toPosition(frame, checkVisibility(frame, { modal, part, thorough: true }));
    if (!isReachable(each) || (!part && isReachable(outer))) return own;
    return {
      ...outer,
      id: each.id,
      box: own.box,
      clear: Math.min(outer.clear, each.clear),
      why: outer.why ?? each.why,
      state: outer.state === "visible" ? each.state : outer.state,
    };
  });
}

/**
 * For each target, the levels that are left to match inside a frame. Those that match an ancestor of the frame are
 * dropped.
 */
export function chainsInside(id: number, targets: LocalTarget[][]): LocalTarget[][] {
  const frame = idToElement(id);
  const dom = currentDom();
  return targets.map((levels) => {
    const met = levels.findLastIndex(
      (_, index) =>
        index < levels.length - 1 &&
        dom.scopes(levels.slice(0, index + 1)).some((scope) => containsDeep(scope, frame)),
    );
    return levels.slice(met + 1);
  });
}

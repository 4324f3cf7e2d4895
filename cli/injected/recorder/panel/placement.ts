import { area, intersection, type Point } from "../../../record/boxes.js";
import type { Box } from "../../../report/problem.js";
import { toBox } from "../../dom/geometry.js";
import { queryAll } from "../../dom/tree.js";
import { openModal } from "../../dom/visibility.js";

const MARGIN = 12;
const CONTROLS =
  "a[href], button, input, select, textarea, summary, label, iframe, [role], [onclick], [draggable=true]";

/** All outside a modal dialog is inert, and a click outside a popover closes it. So the panel goes inside them. */
export function findParent(host: Element): Element | undefined {
  const modals = queryAll("dialog:modal");
  const onTop = modals.length > 1 ? openModal() : undefined;
  const modal = onTop?.matches(":modal") ? onTop : modals.at(-1);
  const popover = queryAll(":popover-open:not([popover=manual])").findLast(
    (each) => each !== host && (!modal || modal.contains(each)),
  );
  return popover ?? modal ?? document.fullscreenElement ?? document.documentElement ?? undefined;
}

export function keptInWindow({ x, y }: Point, { width, height }: Box): Point {
  const { clientWidth = innerWidth } = document.documentElement;
  return {
    x: Math.max(0, Math.min(x, clientWidth - width)),
    y: Math.max(0, Math.min(y, innerHeight - height)),
  };
}

/** The spot at the edge of the window in which the panel covers least of the app's controls. It stays in `current` unless another is better. */
export function freeSpot(panel: Box, current: number): { spot: number; place: Point } {
  const { width, height } = panel;
  const far = keptInWindow({ x: innerWidth, y: innerHeight }, panel);
  const [right, bottom] = [far.x - MARGIN, far.y - MARGIN];
  const places = [
    { x: right, y: bottom },
    { x: MARGIN, y: bottom },
    { x: right, y: MARGIN },
    { x: MARGIN, y: MARGIN },
    { x: right, y: bottom / 2 },
    { x: right / 2, y: bottom },
  ];
  const scope = queryAll("dialog:modal, [aria-modal=true]").findLast((each) => each.checkVisibility());
  const boxes = (scope ? [...scope.querySelectorAll(CONTROLS)] : queryAll(CONTROLS))
    .slice(0, 3000)
    .map((each) => toBox(each.getBoundingClientRect()))
    .filter((box) => area(box) > 0);
  const covered = places.map((place) =>
    boxes.reduce((sum, box) => sum + area(intersection(box, { ...place, width, height })) / area(box), 0),
  );
  const least = Math.min(...covered);
  const spot = (covered[current] ?? 0) <= least + 0.4 ? current : covered.indexOf(least);
  return { spot, place: keptInWindow(places[spot] ?? far, panel) };
}

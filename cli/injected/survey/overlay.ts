import { centre } from "../../record/boxes.js";
import { elementBox, isFloating } from "../dom/geometry.js";
import { stackAt } from "../dom/hit.js";
import { closest, containsDeep, elementToId, queryAll, selfAndAncestors } from "../dom/tree.js";
import { isShowing } from "../dom/visibility.js";
import { dialogTitle } from "../labels/control-name.js";
import { controlKind, INPUT, MENU, TOGGLE } from "../labels/kinds.js";
import { DIALOG, HEADING } from "../labels/naming.js";
import { hasClass } from "../labels/pieces.js";
import { finishName } from "../labels/secret-text.js";
import type { DomSnapshot } from "../targets/dom-snapshot.js";

/** What lies in front of the page. */
export interface OverlayFacts {
  id: number;
  kind: "dialog" | "menu";
  title: string;
  /** A picture of it alone leaves out much of the window. */
  small: boolean;
}

const DIALOG_CLASS = /modal|dialog|lightbox|popconfirm/i;
/** A menu has no more words than these beside its entries, such as the user's name. */
const MAX_MENU_TEXT = 60;

/** The panes of many layouts are positioned too. */
function liesOverPage(box: Element): boolean {
  const { position, boxShadow } = getComputedStyle(box);
  if (position === "fixed" || boxShadow !== "none" || hasClass(box, /modal|dialog|menu|dropdown|pop/i))
    return true;
  const isBeneath = (each: Element): boolean => !containsDeep(box, each) && !containsDeep(each, box);
  return (
    box.matches("ul") || !!closest(box, "nav, header") || stackAt(centre(elementBox(box))).some(isBeneath)
  );
}

/** The floating box around the controls that a step has brought. It holds no earlier control. */
function findFloatingBox(added: Element[], earlier: Element[]): Element | undefined {
  const around = new Set(added.flatMap((control) => selfAndAncestors(control).slice(1)));
  const boxes = [...around]
    .filter((box) => isFloating(box) && !earlier.some((each) => containsDeep(box, each)) && liesOverPage(box))
    .map((box) => ({ box, count: added.filter((each) => containsDeep(box, each)).length }));
  return boxes.sort((a, b) => b.count - a.count).find(({ count }) => count * 2 >= added.length)?.box;
}

function isMenu(box: Element, controls: Element[], dom: DomSnapshot): boolean {
  if (box.matches("[role=alertdialog]")) return false;
  // A drawer has its button to close beside the entries.
  const entries = controls.filter((each) => {
    const list = closest(each, `${MENU}, nav`);
    return list ? containsDeep(box, list) : controlKind(each) === "menuItem";
  });
  if (entries.length >= Math.max(1, controls.length - 1)) return true;
  const prose = dom.text(box).length - controls.map(dom.text).join(" ").length;
  const asks =
    /[?？]/.test(dom.text(box)) || controls.some((each) => each.matches(INPUT) && !each.matches(TOGGLE));
  const isDialog = box.matches(DIALOG) || hasClass(box, DIALOG_CLASS) || !!box.querySelector(HEADING);
  return !asks && !isDialog && (prose <= MAX_MENU_TEXT || box.matches("ul"));
}

/** `added` are the controls that the last step has brought. By them, a dialog or a menu that has no role is found. */
export function findOverlay(
  controls: Element[],
  added: Element[],
  dom: DomSnapshot,
): { box: Element; facts: OverlayFacts } | undefined {
  const earlier = controls.filter((each) => !added.includes(each));
  const floating = findFloatingBox(added.slice(0, 60), earlier);
  const declared = queryAll(DIALOG).findLast(
    (each) => isShowing(each) && dom.visibility(each).state === "visible",
  );
  const isNew = (dialog: Element): boolean => added.some((each) => containsDeep(dialog, each));
  const dialog = dom.modal ?? declared;
  // A banner that has been there all along does not hide the menu that has just opened.
  const box = dialog && (isNew(dialog) || !floating) ? dialog : floating;
  if (!box) return undefined;
  const { width, height } = elementBox(box);
  const inside = controls.filter((each) => containsDeep(box, each));
  const title = finishName(dialogTitle(box));
  // The first entry of a list is no title.
  const isEntry = inside.some((each) => closest(each, "li") && dom.readerName(each) === title);
  const facts: OverlayFacts = {
    id: elementToId(box),
    kind: isMenu(box, inside, dom) ? "menu" : "dialog",
    title: isEntry && !box.querySelector(HEADING) ? "" : title,
    small: width * height < 0.6 * innerWidth * innerHeight,
  };
  return { box, facts };
}

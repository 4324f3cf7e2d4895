import { real } from "../clock/real.js";
import { elementBox, isFloating } from "../dom/geometry.js";
import { withSheet } from "../dom/styles.js";
import { closest, containsDeep, descendants, selfAndAncestors } from "../dom/tree.js";
import { hiddenReason, visiblePart } from "../dom/visibility.js";
import { DIALOG, isControl } from "../labels/naming.js";
import { shownByHoverRules } from "./css-hover.js";
import { currentEvents, eventElement, onUser } from "./page/events.js";
import { hasHandler, onMutations, unobserved } from "./page/reactions.js";
import { addStep, lastStep } from "./steps.js";
import { controlAt, describe, isLarge, regionAt } from "./subject.js";

/** How long after a hover or a click in a field its menu may open. */
const OPENING_TIME = 1000;
/** How far a menu that opens late may stand from what opened it, in CSS pixels. */
const MENU_GAP = 48;
const MAX_KEPT = 400;
const SHOWING_ATTRIBUTE = /^(class|style|hidden|open|data-[\w-]+|aria-(expanded|hidden))$/;

/** What is no step unless the user goes on to work something that it showed. */
interface Cause {
  action: "hover" | "click";
  element: Element;
  time: number;
}

interface Change {
  cause: Cause;
  element: Element;
  /** It came after the cause's own event. */
  late: boolean;
  /** Absent when the element was added. */
  attribute?: { name: string; before: string | null };
}

let cause: Cause | undefined;
let changes: Change[] = [];
/** What the pointer has passed over since the last step. */
let passed: Element[] = [];

export function noteFocusClick(field: Element): void {
  cause = { action: "click", element: field, time: real.now() };
}

function noteHover(event: Event): void {
  const hit = eventElement(event);
  passed = [...passed.slice(-MAX_KEPT), hit];
  const trigger = selfAndAncestors(hit)
    .slice(0, 5)
    .find((each) => (hasHandler(each, "hover") || each.matches("[aria-haspopup]")) && !isLarge(each));
  const worked = lastStep()?.element;
  if (!trigger || (worked && containsDeep(trigger, worked))) return;
  if (cause?.action === "click" && real.now() - cause.time < OPENING_TIME / 4) return;
  cause = { action: "hover", element: hit, time: real.now() };
}

function noteChanges(records: MutationRecord[]): void {
  const event = currentEvents().findLast(({ type }) => /(over|enter)$/.test(type));
  const hovered: Cause | undefined = event && {
    action: "hover",
    element: eventElement(event),
    time: real.now(),
  };
  const found = hovered ?? (cause && real.now() - cause.time < OPENING_TIME ? cause : undefined);
  if (!found) return;
  const late =
    !hovered &&
    !(found.action === "click" && currentEvents().some(({ type }) => /down$|click$|^focusin$/.test(type)));
  for (const { target, addedNodes, attributeName: name, oldValue: before } of records.slice(0, MAX_KEPT)) {
    if (name && SHOWING_ATTRIBUTE.test(name))
      changes.push({ cause: found, late, element: target as Element, attribute: { name, before } });
    for (const element of addedNodes)
      if (element instanceof Element) changes.push({ cause: found, late, element });
  }
  changes = changes.slice(-MAX_KEPT);
}

/** Tried by putting the attribute back for a moment. */
function wasHiddenBefore({ element, attribute, cause }: Change, shown: Element): boolean {
  if (!attribute) return !containsDeep(element, cause.element);
  const { name, before } = attribute;
  const drawn = visiblePart(shown);
  const set = (value: string | null): void => {
    // A content security policy refuses `style` as an attribute.
    if (name === "style") (element as HTMLElement).style.cssText = value ?? "";
    else if (value === null) element.removeAttribute(name);
    else element.setAttribute(name, value);
  };
  return unobserved(() => {
    const now = element.getAttribute(name);
    const removeSheet = withSheet("* { transition: none !important }");
    set(before);
    const hidden = !!hiddenReason(drawn) && !hiddenReason(cause.element);
    set(now);
    const showsNow = !hiddenReason(drawn);
    removeSheet();
    return hidden && showsNow;
  });
}

/** What comes late may be the answer to an earlier step, unless it floats beside its cause. */
function isMenuOf({ cause, late }: Change, shown: Element): boolean {
  if (!late) return true;
  const around = selfAndAncestors(shown).filter((each) => !containsDeep(each, cause.element));
  if (
    cause.action === "hover" &&
    around.some((each) => each.matches(`:is(${DIALOG})[aria-modal=true], :modal`))
  )
    return false;
  const from = elementBox(controlAt(cause.element) ?? cause.element);
  const row = closest(cause.element, "tr, li, [role=row]");
  if (row && containsDeep(row, shown) && around.length > 0) return true;
  return around.some((each) => {
    const box = elementBox(each);
    const across = Math.max(box.x - from.x - from.width, from.x - box.x - box.width);
    const down = Math.max(box.y - from.y - from.height, from.y - box.y - box.height);
    return isFloating(each) && Math.max(across, down) <= MENU_GAP;
  });
}

/** What the pointer rested on to make `menu` show: the nearest element outside it that it passed. */
function hoverTrigger(menu: Element): Element | undefined {
  for (const owner of selfAndAncestors(menu)
    .slice(1, 6)
    .filter((each) => !isLarge(each))) {
    const found = passed.findLast((each) => containsDeep(owner, each) && !containsDeep(menu, each));
    if (found) return found;
  }
  const owner = selfAndAncestors(menu)[1];
  return owner && (descendants(owner).find((each) => isControl(each) && !containsDeep(menu, each)) ?? owner);
}

function scriptedCauses(element: Element, depth = 0): Cause[] {
  const change = changes
    .filter((each) => containsDeep(each.element, element) && each.cause.element.isConnected)
    .filter((each) => !containsDeep(element, each.cause.element) && isMenuOf(each, element))
    .slice(0, 12)
    .findLast((each) => wasHiddenBefore(each, element));
  if (!change || depth > 4) return [];
  return [...scriptedCauses(change.cause.element, depth + 1), change.cause];
}

/** Call before the step on an element. Records the hovers, or the click in a field, without which it would not show. */
export function recordReveals(element: Element): void {
  const styled = shownByHoverRules(element).flatMap((menu) => hoverTrigger(menu) ?? []);
  const causes = [
    ...scriptedCauses(element),
    ...styled.map((trigger) => ({ action: "hover", element: trigger }) as const),
  ];
  const done = new Set<Element>();
  for (const { action, element: hit } of causes) {
    const trigger = action === "click" ? hit : namedTrigger(hit, element);
    if (done.has(trigger) || lastStep()?.element === trigger) continue;
    done.add(trigger);
    addStep({ action }, { element: trigger, subject: describe(trigger, [hit]) });
  }
  [cause, changes, passed] = [undefined, [], []];
}

/** A list item that holds its menu has the menu's words in its name, so its own link stands for it. */
function namedTrigger(hit: Element, shown: Element): Element {
  const trigger = controlAt(hit) ?? regionAt(hit).element;
  if (!containsDeep(trigger, shown) || trigger.matches("tr, [role=row]")) return trigger;
  const own = descendants(trigger).find(
    (each) =>
      each.childElementCount === 0 &&
      each.textContent?.trim() &&
      !containsDeep(each, shown) &&
      !hiddenReason(each),
  );
  const beside =
    own &&
    !selfAndAncestors(own).some(
      (each) => each !== trigger && containsDeep(trigger, each) && containsDeep(each, shown),
    );
  return hit !== trigger && !containsDeep(hit, shown) ? hit : (beside && own) || trigger;
}

export function watchReveals(): void {
  onUser("pointerover", noteHover);
  // Listening makes these count among `currentEvents`.
  for (const type of ["mouseover", "pointerenter", "mouseenter"] as const) onUser(type, () => {});
  onMutations(noteChanges);
  // A field that opens something when Tab reaches it does so at a click too.
  let tabbed = false;
  for (const type of ["keydown", "keyup"] as const)
    onUser(type, ({ key }) => {
      tabbed = type === "keydown" && key === "Tab";
    });
  onUser(
    "focusin",
    (event) => tabbed && eventElement(event).matches("input") && noteFocusClick(eventElement(event)),
  );
}

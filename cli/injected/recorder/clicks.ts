import type { Point } from "../../record/boxes.js";
import { isFloating } from "../dom/geometry.js";
import { containsDeep, queryAll, selfAndAncestors } from "../dom/tree.js";
import { isShowing } from "../dom/visibility.js";
import { MENU } from "../labels/kinds.js";
import { DIALOG, HEADING, hasControlRole } from "../labels/naming.js";
import { watchCalendar } from "./calendars.js";
import { noteListUse } from "./lists.js";
import type { Modifier, Subject, UserAction } from "./messages.js";
import { later } from "./page/events.js";
import { wasAnswered } from "./page/reactions.js";
import { noteFocusClick, recordReveals } from "./reveals.js";
import { addStep, lastStep, trailingSteps } from "./steps.js";
import { describe, isLarge, isSurface, offsetIn, regionAt, standInsFor } from "./subject.js";

/** Time for a menu or a dialog to go. */
const CLOSING_TIME = 400;
const DOUBLE_CLICK_TIME = 500;

function heldKeys(event: MouseEvent): Modifier[] | undefined {
  const held: [boolean, Modifier][] = [
    [event.ctrlKey || event.metaKey || event.button === 1, "ControlOrMeta"],
    [event.altKey, "Alt"],
    [event.shiftKey, "Shift"],
  ];
  const names = held.flatMap(([down, name]) => (down ? name : []));
  return names.length > 0 ? names : undefined;
}

function openPopups(outside: Element): Element[] {
  return queryAll(`${MENU}, ${DIALOG}, :popover-open`).filter(
    (each) =>
      isShowing(each) &&
      selfAndAncestors(each).slice(0, 4).some(isFloating) &&
      // A modal dialog's backdrop counts as the dialog itself.
      (each === outside || !containsDeep(each, outside)),
  );
}

function isClosing(popup: Element): boolean {
  const fades = (each: Element): boolean =>
    each
      .getAnimations()
      .some(({ effect, playState }) => playState === "running" && effect?.getTiming().iterations === 1);
  return !isShowing(popup) || selfAndAncestors(popup).slice(0, 4).some(fades);
}

/** A press that may become a click. Its element is named as the button goes down. */
export class Click {
  readonly element: Element;
  readonly subject: Subject;
  /** Set once it is a step. */
  key?: string;
  private readonly does: Extract<UserAction, { modifiers?: Modifier[] }>;
  /** Pages count or log every click, which does not make one on their text or background a step. */
  private readonly onBackground: boolean;
  private readonly time: number;
  private readonly text: string | null;
  private popups: Element[] = [];

  /** A click on a control is a step at once. Any other waits for `decide`. */
  constructor(event: MouseEvent, hit: Element, control: Element | undefined, earlier?: Click) {
    const region = control ? undefined : regionAt(hit);
    const element = control ?? region?.element ?? hit;
    const surface = isSurface(element) && !hasControlRole(element);
    const point: Point = { x: event.clientX, y: event.clientY };
    this.element = element;
    this.time = event.timeStamp;
    // Naming takes time, and apps that detect a double click themselves allow little between its clicks.
    const repeats = earlier?.element === element && this.time - earlier.time < DOUBLE_CLICK_TIME;
    this.subject =
      repeats && earlier.text === element.textContent
        ? earlier.subject
        : describe(element, surface ? [] : standInsFor(hit, element));
    this.text = element.textContent;
    this.does = {
      action: event.button === 2 ? "rightclick" : "click",
      at: surface ? offsetIn(element, point) : undefined,
      modifiers: heldKeys(event),
    };
    // A handler on the whole document tells its elements by a class or a data attribute.
    const isMarked =
      element.matches("[class], [role], tr, li, th, img") ||
      element.getAttributeNames().some((name) => name.startsWith("data-"));
    const isText =
      !region?.listens && (!isMarked || element.matches(`${HEADING}, p, label, form, fieldset, ${DIALOG}`));
    this.onBackground = !!region && !element.matches("canvas, svg, svg *") && (isLarge(element) || isText);
    if (event.button === 2) return;
    // A click in a field that cannot be typed in is a step only if it opens something.
    if (element.matches(":is(input, textarea)[readonly]:not([role=combobox])")) noteFocusClick(element);
    else if (control || region?.handled || element.matches("canvas")) this.record();
    // What a field or a list has opened, a replay does not leave open.
    else if (!/^(fill|select)$/.test(lastStep()?.action ?? "")) this.popups = openPopups(hit);
    else this.popups = openPopups(hit).filter((each) => containsDeep(each, lastStep()?.element ?? hit));
  }

  private record(): void {
    const { element, subject } = this;
    recordReveals(element);
    noteListUse(element, subject);
    this.key = addStep(this.does, { element, subject });
    watchCalendar(element);
  }

  /** Call once the app has had these events. */
  decide(events: Event[]): void {
    if (this.key !== undefined) return;
    const isMenu = this.does.action === "rightclick";
    const answered = events.some(
      (each) => wasAnswered(each) || (isMenu && each.type === "contextmenu" && each.defaultPrevented),
    );
    const closesOnly = this.popups.some(isClosing) && !this.element.matches("tr, li, [role]");
    if (answered && (isMenu || !(this.onBackground || closesOnly))) this.record();
    else if (this.popups.length > 0) later(() => this.recordClosing(), closesOnly ? 0 : CLOSING_TIME);
  }

  /** A manual closes a menu or a dialog with Escape, not with a click at some place beside it. */
  private recordClosing(): void {
    if (this.key === undefined && this.popups.some(isClosing))
      this.key = addStep({ action: "press", key: "Escape" });
  }

  /** The second click may have landed on what the first one opened, so this one names the element. */
  double(event: MouseEvent, second: Click | undefined): void {
    if (this.does.action !== "click") return;
    const record = (): void => {
      const clicks = trailingSteps(({ key }) => key === this.key || key === second?.key);
      const { element, subject } = this;
      const replaces = clicks.map(({ key }) => key);
      this.key = addStep({ ...this.does, action: "dblclick" }, { element, subject }, { replaces });
      if (second) second.key = this.key;
    };
    if (this.key !== undefined) record();
    else later(() => wasAnswered(event) && record());
  }
}

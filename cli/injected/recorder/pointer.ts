import type { Point } from "../../record/boxes.js";
import { containsDeep } from "../dom/tree.js";
import { findControl } from "../labels/kinds.js";
import { isDisabled } from "../labels/naming.js";
import { Click } from "./clicks.js";
import { judgeMove, type Layout, readLayout, toDrag } from "./drag.js";
import { textFieldAt } from "./field-text.js";
import { isRecordedKey } from "./keys.js";
import { closesList, listAt, noteListUse, optionAt, recordChoice, recordClosing } from "./lists.js";
import { eventElement, later, onUser } from "./page/events.js";
import { wasAnswered } from "./page/reactions.js";
import { rememberPasswordFields } from "./passwords.js";
import { noteFocusClick, recordReveals } from "./reveals.js";
import { slidersAt, watchSliders } from "./sliders.js";
import { addStep, lastStep, removeStep } from "./steps.js";
import { controlAt, describe } from "./subject.js";
import { recordToggle, toggleAt } from "./toggles.js";

/** CSS pixels that the pointer may slip during a click. */
const SLIP = 8;
/** The browser handles these itself, and their `input` event is the step. */
const NATIVE = "select, option, optgroup, input:is([type=file], [type=color])";

/** From the moment that a button goes down until the app has had the click. */
interface Press {
  start: Point;
  events: Event[];
  /** Absent when it works a field, whose value is the step. */
  click?: Click;
  released?(): void;
  /** Present once the pointer has moved with the button down. */
  move?: { layout: Layout; far: boolean; followed: boolean; last: MouseEvent[] };
  /** The browser runs the drag, and sends no more pointer events. */
  native?: boolean;
  isOver?: boolean;
}

let press: Press | undefined;
let previous: Press | undefined;

function pointOf({ clientX, clientY }: MouseEvent): Point {
  return { x: clientX, y: clientY };
}

function isOnScrollBar({ offsetX, offsetY }: MouseEvent, hit: Element): boolean {
  const scrolls = hit.scrollHeight > hit.clientHeight || hit.scrollWidth > hit.clientWidth;
  return scrolls && hit.clientWidth > 0 && (offsetX > hit.clientWidth || offsetY > hit.clientHeight);
}

/** True when the press works a field. */
function pressField(current: Press, hit: Element, control: Element | undefined): boolean {
  const option = optionAt(hit);
  const owner = findControl(control ?? hit);
  const handles = slidersAt(hit);
  const toggle = toggleAt(hit, control);
  const isOwn = !control || control.matches("label") || containsDeep(control, owner);
  const field = textFieldAt(control ?? hit) ?? (isOwn ? textFieldAt(owner) : undefined);
  if (option) recordChoice(option);
  else if (handles.length > 0) current.released = watchSliders(handles);
  else if (toggle) current.released = recordToggle(toggle);
  else if (field) {
    recordReveals(field);
    noteListUse(field);
    noteFocusClick(field);
  } else return hit.matches(NATIVE) || (isOwn && !!control && owner.matches(NATIVE));
  return true;
}

function begin(event: MouseEvent): void {
  const hit = eventElement(event);
  const control = controlAt(hit);
  const { button } = event;
  [previous, press] = [press, { start: pointOf(event), events: [event] }];
  rememberPasswordFields();
  if (button > 2 || (button === 1 && !control?.matches("a[href]"))) return;
  if (isOnScrollBar(event, hit) || (control && isDisabled(control))) return;
  if (button === 0 && pressField(press, hit, control)) return;
  const list = button === 0 ? listAt(hit) : undefined;
  if (button === 0 && closesList(hit) && (!control || (list && lastStep()?.element === list)))
    recordClosing();
  else
    press.click = new Click(
      event,
      hit,
      list && containsDeep(control ?? hit, list) ? list : control,
      previous?.click,
    );
}

function move(event: MouseEvent): void {
  if (!press?.click || press.isOver || (event.buttons !== 1 && !press.native)) return;
  press.move ??= { layout: readLayout(), far: false, followed: false, last: [] };
  const { move: moving, start } = press;
  moving.far ||= Math.hypot(event.clientX - start.x, event.clientY - start.y) > SLIP;
  moving.followed ||= moving.last.some(wasAnswered);
  moving.last = [...moving.last.slice(-2), event];
}

function recordDrag({ click, start, move: moving }: Press, event: MouseEvent): void {
  const does = click && moving && toDrag(click.element, start, pointOf(event), moving.layout);
  if (!does) return;
  const { element, subject, key } = click;
  click.key = addStep(does, { element, subject }, { replaces: key === undefined ? [] : [key] });
}

function takeBack({ click, events }: Press): void {
  if (click?.key !== undefined && !events.some(wasAnswered)) removeStep(click.key);
}

function release(event: MouseEvent): void {
  const current = press;
  if (!current || current.native || current.isOver) return;
  const { click, move: moving, events } = current;
  current.isOver = true;
  const followed = !!moving && (moving.followed || moving.last.some(wasAnswered));
  const verdict = click && moving?.far ? judgeMove(click.element, event, moving.layout, followed) : "click";
  if (verdict === "drag") recordDrag(current, event);
  if (verdict === "none") takeBack(current);
  if (verdict !== "click") current.click = undefined;
  events.push(event);
  later(() => {
    current.released?.();
    current.click?.decide(events);
  });
}

/** Screen readers and voice control click without a pointer or a key. */
function recordBareClick(event: MouseEvent): void {
  const element = controlAt(eventElement(event));
  const isLabelsDoing = press?.events.some(({ timeStamp }) => timeStamp === event.timeStamp);
  if (!element || isLabelsDoing || isRecordedKey() || element.matches(NATIVE) || textFieldAt(element)) return;
  const toggle = toggleAt(element, element);
  if (!toggle) addStep({ action: "click" }, { element, subject: describe(element) });
}

function recordNativeDrags(): void {
  onUser("dragstart", (event) => {
    if (press) press.native = true;
    move(event);
  });
  onUser("dragover", move);
  onUser("drop", (event) => {
    if (!press?.native) return;
    recordDrag(press, event);
    press = undefined;
  });
  // A list that sorts during the drag need not take the drop.
  onUser("dragend", (event) => {
    if (press?.move?.followed) recordDrag(press, event);
    else if (press?.click?.key !== undefined) removeStep(press.click.key);
    press = undefined;
  });
}

export function recordPointer(): void {
  onUser("pointerdown", begin);
  for (const type of ["pointermove", "mousemove"] as const) onUser(type, move);
  onUser("pointerup", release);
  for (const type of ["mousedown", "mouseup", "click", "contextmenu"] as const)
    onUser(type, (event) => {
      const current = press;
      if (type === "click" && !Reflect.get(event, "pointerType")) recordBareClick(event);
      else current?.events.push(event);
      // On some systems a context menu opens before the button is released.
      if (type === "contextmenu") later(() => current?.click?.decide(current.events));
    });
  onUser("dblclick", (event) => previous?.click?.double(event, press?.click));
  // A finger that scrolls.
  onUser("pointercancel", () => press && !press.native && takeBack(press));
  recordNativeDrags();
}

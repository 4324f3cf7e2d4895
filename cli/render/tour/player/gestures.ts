import { normalizeText } from "../../../record/normalize-text.js";
import type { TourAction } from "../tour.js";

/** Milliseconds for the user to read a step that is done already, or to stop typing a text that the tour does not know. */
const PAUSE = 1500;
const HOVER = 500;
/** A `click` follows its `pointerup` within this time, if the app has left the control in place. */
const CLICK_DELAY = 100;
const DRAG_DISTANCE = 8;
const KEY_NAMES: Record<string, string> = { esc: "escape", return: "enter", del: "delete", space: " " };

export const WATCHED_EVENTS = [
  "pointerdown",
  "pointerup",
  "click",
  "dblclick",
  "contextmenu",
  "drop",
  "input",
  "keydown",
];

/** Tells from the user's own events when they have done one action. It only listens. */
export class GestureWatcher {
  private readonly began = performance.now();
  private pressed: { x: number; y: number } | undefined;
  private typedAt: number | undefined;
  private hoveredAt: number | undefined;
  private releasedAt: number | undefined;
  private wasUndone = false;

  constructor(private readonly action: TourAction) {}

  /** Whether this event completes the action. */
  hears(event: Event, controls: Element[]): boolean {
    const { gesture, value, target } = this.action;
    const { type } = event;
    const path = event.composedPath();
    const control = controls.find((each) =>
      [each, ...((each as HTMLInputElement).labels ?? [])].some((part) => path.includes(part)),
    );
    const isOn = !!control && !control.matches(":disabled, [aria-disabled=true]");
    switch (gesture) {
      case "check":
      case "uncheck":
        return isOn && type === "click" && isChecked(control) === undefined;
      case "click":
        return this.hearsClick(event, isOn);
      case "dblclick":
        return isOn && type === "dblclick";
      case "rightclick":
        return isOn && type === "contextmenu";
      case "hover":
        return isOn && type === "click";
      case "drag":
        return this.hearsDrag(event, isOn);
      case "fill":
        return this.hearsTyping(event, isOn || !target);
      case "select":
        if (type === "input")
          return isOn && (path[0] instanceof HTMLSelectElement || isSame(fieldValue(path[0]), value));
        return choosesOption(event, value) && !(isOn && isSame(control.textContent, value));
      case "upload":
        return type === "drop" || (type === "input" && (path[0] as HTMLInputElement).type === "file");
      case "press":
        return event instanceof KeyboardEvent && isKey(event, value ?? "");
      default:
        return false;
    }
  }

  /** Whether the action is done by now, with no further event. */
  sees([control]: Element[]): boolean {
    const { gesture, value } = this.action;
    const since = (time: number | undefined): number => (time === undefined ? -1 : performance.now() - time);
    if (since(this.releasedAt) > CLICK_DELAY) return true;
    if (gesture === "fill" && this.typedAt !== undefined) {
      const hasLeft = this.action.target && !control?.matches(":focus-within");
      return hasLeft || (value === undefined && since(this.typedAt) > PAUSE);
    }
    if (gesture === "goto") return since(this.began) > PAUSE && isAt(value);
    if (!control) return false;
    if (gesture === "hover") {
      this.hoveredAt = control.matches(":hover") ? (this.hoveredAt ?? performance.now()) : undefined;
      return since(this.hoveredAt) > HOVER;
    }
    if (gesture === "scroll") {
      const { top, bottom } = control.getBoundingClientRect();
      return since(this.began) > PAUSE && bottom > 0 && top < innerHeight;
    }
    if (gesture !== "check" && gesture !== "uncheck") return false;
    if (isChecked(control) === (gesture === "check")) return this.wasUndone || since(this.began) > PAUSE;
    this.wasUndone = true;
    return false;
  }

  /** Whether the user has done their part, so that the page may now go away. */
  get isUnderWay(): boolean {
    return (this.typedAt ?? this.releasedAt) !== undefined;
  }

  /** Menus act on the press or on Enter, and may take the control away before any `click`. */
  private hearsClick(event: Event, isOn: boolean): boolean {
    if (event.type === "pointerdown")
      this.pressed = isOn && (event as PointerEvent).button === 0 ? (event as PointerEvent) : undefined;
    const isReleased = event.type === "pointerup" && this.pressed && this.distance(event) < DRAG_DISTANCE;
    if (isReleased || (isOn && (event as KeyboardEvent).key === "Enter")) this.releasedAt = performance.now();
    return isOn && event.type === "click";
  }

  private hearsDrag(event: Event, isOn: boolean): boolean {
    if (event.type === "pointerdown") this.pressed = isOn ? (event as PointerEvent) : undefined;
    return (
      !!this.pressed && ["pointerup", "drop"].includes(event.type) && this.distance(event) > DRAG_DISTANCE
    );
  }

  /** The user's own value does as well as the manual's, once they leave the field. */
  private hearsTyping(event: Event, isOn: boolean): boolean {
    const [field] = event.composedPath();
    if (event.type === "input" && isOn) {
      this.typedAt = fieldValue(field) === "" ? undefined : performance.now();
      return isSame(fieldValue(field), this.action.value);
    }
    if (this.typedAt === undefined) return false;
    const { key } = event as KeyboardEvent;
    return (
      key === "Tab" ||
      (key === "Enter" && field instanceof HTMLInputElement) ||
      (event.type === "pointerdown" && !isOn)
    );
  }

  private distance(event: Event): number {
    const { x, y } = event as MouseEvent;
    return Math.hypot(x - (this.pressed?.x ?? x), y - (this.pressed?.y ?? y));
  }
}

function fieldValue(field: EventTarget | undefined): string {
  return (field as HTMLInputElement).value ?? (field as Element).textContent ?? "";
}

function isSame(shown: string | null, wanted: string | undefined): boolean {
  return wanted !== undefined && normalizeText(shown ?? "") === normalizeText(wanted);
}

/** Undefined for a control that does not say. */
function isChecked(control: Element): boolean | undefined {
  const selector = "input:is([type=checkbox], [type=radio]), [aria-checked], [aria-pressed]";
  const own = control.matches(selector) ? control : (control as HTMLLabelElement).control;
  const box = own ?? (control.shadowRoot ?? control).querySelector(selector);
  if (!box) return undefined;
  return box instanceof HTMLInputElement
    ? box.checked
    : (box.getAttribute("aria-checked") ?? box.getAttribute("aria-pressed")) === "true";
}

/** In a list that the app draws. */
function choosesOption(event: Event, value: string | undefined): boolean {
  const path = event.composedPath().filter((node) => node instanceof Element);
  if ((event as KeyboardEvent).key === "Enter")
    return path.some((each) =>
      each.matches("[role=option], [role=listbox], [role=combobox][aria-expanded=true]"),
    );
  if (event.type !== "pointerup" || path.some((each) => each.matches("select"))) return false;
  return (
    path.some((each) => each.matches("[role=option], [role^=menuitem]")) ||
    isSame(path[0]?.textContent ?? "", value)
  );
}

function isKey(event: KeyboardEvent, written: string): boolean {
  const parts = written.toLowerCase().split(/\s*\+\s*(?=.)/);
  const name = parts.pop() ?? "";
  const pressed = [event.key, event.code, event.key.replace(/^Arrow/, "")].map((each) => each.toLowerCase());
  const holds = (pattern: RegExp): boolean => parts.some((part) => pattern.test(part));
  return (
    pressed.includes(KEY_NAMES[name] ?? name) &&
    holds(/control|ctrl|meta|cmd/) === (event.ctrlKey || event.metaKey) &&
    holds(/alt/) === event.altKey &&
    (!holds(/shift/) || event.shiftKey)
  );
}

function isAt(address: string | undefined): boolean {
  if (!address || !URL.canParse(address, location.href)) return false;
  const { pathname, hash } = new URL(address, location.href);
  return location.pathname === pathname && (!hash || location.hash === hash);
}

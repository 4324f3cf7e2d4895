import type { Point } from "../../../record/boxes.js";
import { real } from "../../clock/real.js";
import { toBox } from "../../dom/geometry.js";
import { PANEL_TAG } from "../../dom/tree.js";
import type { PickPurpose, RecorderState } from "../messages.js";
import { send } from "../page/channel.js";
import { guarded, intercept } from "../page/events.js";
import { onMutations } from "../page/reactions.js";
import { pickingFor, setPicking } from "./picking.js";
import { findParent, freeSpot, keptInWindow } from "./placement.js";
import { PANEL_STYLE } from "./style.js";

const PLACEMENT_INTERVAL = 400;
const KEPT_FROM_APP = [
  ...["down", "up", "move", "over", "out", "enter", "leave"].flatMap((end) => [
    `pointer${end}`,
    `mouse${end}`,
  ]),
  ..."click dblclick auxclick contextmenu wheel touchstart touchend gotpointercapture lostpointercapture".split(
    " ",
  ),
  ..."keydown keyup keypress beforeinput input change textInput paste copy cut select selectstart".split(" "),
  ..."compositionstart compositionupdate compositionend focus blur focusin focusout beforetoggle toggle".split(
    " ",
  ),
];

function create<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
): HTMLElementTagNameMap[Tag] {
  return Object.assign(document.createElement(tag), properties);
}

/** The steps so far, and the recorder's buttons. It is built without markup or inline styles, which a page may forbid. */
class Panel {
  readonly host = document.createElement(PANEL_TAG);
  private readonly sheet = new CSSStyleSheet();
  private readonly status = create("div", { className: "status" });
  private readonly steps = create("div", { className: "steps" });
  private readonly body = create("div", { className: "panel", role: "group", ariaLabel: "manualwright" });
  private readonly actions = new Map<EventTarget, () => void>();
  private readonly pause = this.button("Pause", () => send({ kind: "pause" }));
  private readonly pickers = {
    annotate: this.picker("Annotate", "annotate"),
    redact: this.picker("Redact", "redact"),
  };
  private note?: { input: HTMLInputElement; focused: Element | null };
  private state: RecorderState = { paused: false };
  private spot = 0;
  /** Where the user has dragged it. */
  private dragged?: Point;
  private grip?: Point;

  constructor() {
    const root = this.host.attachShadow({ mode: "open" });
    const buttons = create("div", { className: "buttons" });
    buttons.append(
      this.button("Undo", () => send({ kind: "undo" })),
      this.pause,
      this.button("Picture", () => send({ kind: "picture" })),
      this.pickers.annotate,
      this.pickers.redact,
      this.button("Note", () => (this.note ? this.closeNote(true) : this.openNote())),
    );
    this.sheet.replaceSync(`:host {} ${PANEL_STYLE}`);
    root.adoptedStyleSheets = [this.sheet];
    const head = create("div", { className: "head" });
    head.append(
      this.status,
      this.button("Finish", () => send({ kind: "finish" })),
    );
    this.body.append(head, this.steps, buttons);
    root.append(this.body);
    this.host.popover = "manual";
  }

  private button(textContent: string, act: () => void): HTMLButtonElement {
    const button = create("button", { textContent, type: "button", tabIndex: -1 });
    this.actions.set(button, act);
    return button;
  }

  private picker(text: string, own: PickPurpose): HTMLButtonElement {
    return this.button(text, () => {
      const purpose = pickingFor() === own ? undefined : own;
      setPicking(purpose);
      send({ kind: "pick", purpose });
    });
  }

  private openNote(): void {
    const input = create("input", { ariaLabel: "Note", placeholder: "Type a note, then press Enter" });
    this.note = { input, focused: document.activeElement };
    this.steps.after(input);
    input.focus();
  }

  private closeNote(keep: boolean): void {
    const { input, focused } = this.note ?? {};
    const text = input?.value.trim();
    if (keep && text) send({ kind: "note", text });
    this.note = undefined;
    if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
    input?.remove();
  }

  render(state = this.state): void {
    const { lines = [], paused } = state;
    const picking = pickingFor();
    if (lines.join("\n") !== this.state.lines?.join("\n")) {
      this.steps.replaceChildren(
        ...lines.map((textContent) => create("div", { textContent, title: textContent })),
      );
      this.steps.scrollTop = this.steps.scrollHeight;
    }
    this.state = state;
    this.status.textContent = picking ? `Click an element to ${picking}` : paused ? "Paused" : "Recording";
    this.pause.textContent = paused ? "Resume" : "Pause";
    this.body.classList.toggle("paused", paused);
    for (const [purpose, button] of Object.entries(this.pickers))
      button.ariaPressed = String(purpose === picking);
  }

  /** Keeps it in the document, and above all else in the top layer. */
  attach(): void {
    const parent = findParent(this.host);
    if (!parent || (this.host.parentNode === parent && this.host.matches(":popover-open"))) return;
    parent.append(this.host);
    this.host.showPopover();
    this.steps.scrollTop = this.steps.scrollHeight;
    this.place();
  }

  place(): void {
    const box = toBox(this.body.getBoundingClientRect());
    const inUse = this.host.matches(":hover") && box.x + box.y > 0;
    const held = this.dragged ?? (inUse ? box : undefined);
    const { spot, place } = held
      ? { spot: this.spot, place: keptInWindow(held, box) }
      : freeSpot(box, this.spot);
    this.spot = spot;
    const { style } = this.sheet.cssRules[0] as CSSStyleRule;
    style.setProperty("--manualwright-inset", `${place.y}px auto auto ${place.x}px`);
  }

  /** It has no listeners of its own, since its events are stopped at the window, before the app's listeners. */
  handle(event: Event, element: EventTarget | undefined): void {
    // The focus stays in the app, where a menu or a dialog may depend on it.
    if (event.type === "mousedown" && element !== this.note?.input) event.preventDefault();
    if (event.type === "click") event.preventDefault();
    if (event.type === "click" && element) this.actions.get(element)?.();
    if (
      event instanceof KeyboardEvent &&
      event.type === "keydown" &&
      /^(Enter|Escape)$/.test(event.key) &&
      !event.isComposing
    ) {
      event.preventDefault();
      closingKey = event.key;
      this.closeNote(event.key === "Enter");
    }
    if (event instanceof PointerEvent) this.drag(event, element);
  }

  private drag(event: PointerEvent, element: EventTarget | undefined): void {
    const { x, y } = this.body.getBoundingClientRect();
    if (event.type === "pointerdown" && element === this.status) {
      this.grip = { x: event.clientX - x, y: event.clientY - y };
      this.status.setPointerCapture(event.pointerId);
    } else if (event.type === "pointerup") this.grip = undefined;
    else if (event.type === "pointermove" && this.grip) {
      this.dragged = { x: event.clientX - this.grip.x, y: event.clientY - this.grip.y };
      this.place();
    }
  }
}

let panel: Panel | undefined;
/** The key that closed the note is released after the focus has gone back to the app. */
let closingKey: string | undefined;

function takes(event: Event): boolean {
  if (!panel) return false;
  const path = event.composedPath();
  const own = path.includes(panel.host);
  const { relatedTarget, key } = event as FocusEvent & KeyboardEvent;
  const releases = event.type === "keyup" && key === closingKey;
  if (releases) closingKey = undefined;
  // A menu would close if it heard that the pointer or the focus has left for the panel.
  if (!own && !releases && relatedTarget !== panel.host) return false;
  event.stopImmediatePropagation();
  if (own && event.isTrusted) panel.handle(event, path[0]);
  return true;
}

export function installPanel(): void {
  intercept(KEPT_FROM_APP, takes);
  onMutations((records) => {
    if (!panel?.host.isConnected || records.some(({ attributeName }) => attributeName === "open"))
      panel?.attach();
  });
}

function keepPlaced(): void {
  if (!panel) return;
  guarded(() => {
    panel?.attach();
    panel?.place();
  });
  real.setTimeout(keepPlaced, PLACEMENT_INTERVAL);
}

/** Without a state, it shows again the last one. */
export function showPanel(state?: RecorderState): void {
  const isNew = !panel && !!state;
  if (isNew) panel = new Panel();
  panel?.render(state);
  if (isNew) keepPlaced();
}

export function removePanel(): void {
  panel?.host.remove();
  panel = undefined;
}

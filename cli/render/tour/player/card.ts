import { autoUpdate, computePosition, flip, offset, shift } from "@floating-ui/dom";
import { closest, queryAll } from "../../../injected/dom/tree.js";
import { visiblePart } from "../../../injected/dom/visibility.js";
import type { TextRun } from "../../media/text.js";
import type { Tour, TourStep } from "../tour.js";
import { STYLE } from "./style.js";

const RING_GAP = 4;
const EDGE = 12;
const DIALOG = "dialog, [role=dialog], [role=alertdialog], [aria-modal=true]";
/** An app takes these, outside its menu or dialog, as the sign to close it. */
const KEPT_EVENTS = ["pointerdown", "pointerup", "mousedown", "mouseup", "touchstart", "click", "focusin"];

/** Text is only ever set as text, which also suits a page that requires Trusted Types. */
function create(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

function paragraph(className: string, runs: TextRun[]): HTMLElement {
  const styled = ({ text, style }: TextRun): Node | string =>
    style && ["strong", "em", "code"].includes(style) ? create(style, "", create("bdi", "", text)) : text;
  return create("p", className, ...runs.map(styled));
}

export interface CardActions {
  previous(): void;
  next(): void;
  close(): void;
}

/** The ring around a control, and the sentence beside it. */
export class Card {
  readonly host = document.createElement("manualwright-tour");
  private readonly ring = create("div", "ring");
  private readonly heading = create("span", "");
  private readonly text = create("div", "");
  private readonly missing = create("div", "missing");
  private readonly buttons: Record<keyof CardActions, HTMLElement>;
  private readonly box: HTMLElement;
  private anchor: Element | undefined;
  private stopFollowing: (() => void) | undefined;

  constructor(
    private readonly tour: Tour,
    actions: CardActions,
  ) {
    const { host } = this;
    const button = (name: keyof CardActions, label = tour.words[name]): HTMLElement =>
      Object.assign(create("button", name, label), {
        type: "button",
        ariaLabel: tour.words[name],
        onclick: actions[name],
      });
    this.buttons = { previous: button("previous"), next: button("next"), close: button("close", "×") };
    const { previous, next, close } = this.buttons;
    const words = Object.assign(create("div", "words", this.text, this.missing), { ariaLive: "polite" });
    this.box = create(
      "section",
      "card",
      create("header", "", this.heading, close),
      words,
      create("footer", "", previous, next),
    );
    Object.assign(this.box, { lang: tour.locale, dir: tour.direction, ariaLabel: tour.title });
    // A constructed sheet and `style` properties pass a policy that forbids inline styles.
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(STYLE);
    const root = host.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [sheet];
    root.append(this.ring, this.box);
    for (const part of [this.ring, this.box]) part.style.setProperty("--accent", tour.accent);
    host.popover = "manual";
    for (const type of KEPT_EVENTS) host.addEventListener(type, (event) => event.stopPropagation());
    // The focus stays in the field that the user is filling. The text can still be selected, to copy a value.
    for (const each of [previous, next, close])
      each.addEventListener("mousedown", (event) => event.preventDefault());
  }

  /** Without a step, the outcome. */
  show(step: TourStep | undefined, isFirst: boolean): void {
    const notes = (step?.notes ?? []).map(({ title, text }) =>
      paragraph("note", [{ text: title, style: "strong" }, { text: " " }, ...text]),
    );
    this.heading.textContent = step?.heading ?? this.tour.title;
    this.text.replaceChildren(paragraph("", step?.sentence ?? this.tour.outcome), ...notes);
    this.buttons.previous.hidden = isFirst;
    this.buttons.next.hidden = !step;
    this.sayMissing(false, isFirst);
  }

  sayMissing(isMissing: boolean, isFirst: boolean): void {
    const { words, start } = this.tour;
    if (isMissing === this.missing.hasChildNodes()) return;
    const where = isFirst && start.length > 0 ? [paragraph("", start)] : [];
    this.missing.replaceChildren(
      ...(isMissing ? [paragraph("", [{ text: words.controlMissing }]), ...where] : []),
    );
  }

  /** Call it often: the app may have opened, closed or redrawn the dialog that holds the card. */
  pointAt(control: Element | undefined): void {
    const anchor = control && visiblePart(control);
    const hasMoved = this.raise(anchor);
    if (anchor === this.anchor && !hasMoved) return;
    if (anchor !== this.anchor) anchor?.scrollIntoView({ block: "nearest", inline: "nearest" });
    this.anchor = anchor;
    this.stopFollowing?.();
    this.stopFollowing =
      anchor && autoUpdate(anchor, this.box, () => this.place(anchor), { animationFrame: true });
    this.ring.hidden = !anchor;
    this.box.classList.toggle("adrift", !anchor);
  }

  remove(): void {
    this.stopFollowing?.();
    this.host.remove();
  }

  /** All outside a modal dialog is inert, so the card goes inside it. As a popover it is still drawn above, and unclipped. */
  private raise(anchor: Element | undefined): boolean {
    const { host } = this;
    const holder = anchor && closest(anchor, DIALOG);
    const modal =
      queryAll("dialog:modal").at(-1) ??
      queryAll("[aria-modal=true]").findLast((each) => each.getClientRects().length > 0);
    const wanted = holder ?? (anchor ? undefined : modal) ?? document.body;
    const parent = wanted.shadowRoot ?? wanted;
    if (host.parentNode === parent && (!host.showPopover || host.matches(":popover-open"))) return false;
    parent.append(host);
    host.showPopover?.();
    return true;
  }

  private async place(anchor: Element): Promise<void> {
    const { x, y, width, height } = anchor.getBoundingClientRect();
    const edges = {
      left: x - RING_GAP,
      top: y - RING_GAP,
      width: width + 2 * RING_GAP,
      height: height + 2 * RING_GAP,
    };
    for (const [name, length] of Object.entries(edges)) this.ring.style.setProperty(name, `${length}px`);
    // Lists and menus open downwards, and the next field is usually below, so the card tries the sides first.
    const [side, other] =
      this.tour.direction === "rtl" ? (["left", "right"] as const) : (["right", "left"] as const);
    const room = { padding: EDGE, boundary: [] };
    const spot = await computePosition(
      { getBoundingClientRect: () => anchor.getBoundingClientRect() },
      this.box,
      {
        strategy: "fixed",
        placement: side,
        middleware: [
          offset(16),
          flip({ ...room, crossAxis: false, fallbackPlacements: [other, "top", "bottom"] }),
          shift({ ...room, crossAxis: true }),
        ],
      },
    );
    this.box.style.setProperty("--left", `${Math.round(spot.x)}px`);
    this.box.style.setProperty("--top", `${Math.round(spot.y)}px`);
  }
}

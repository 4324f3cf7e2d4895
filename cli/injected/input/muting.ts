import { requireFrame } from "../clock/tick.js";

const EVENTS = {
  resize: ["resize", "orientationchange"],
  scroll: ["scroll", "scrollend"],
  leave: [
    "mouseout",
    "mouseleave",
    "pointerout",
    "pointerleave",
    "mouseover",
    "pointerover",
    "mousemove",
    "pointermove",
  ],
};
export type MutedEvent = keyof typeof EVENTS;

let muted: MutedEvent[] = [];

/** Keeps from the app the events that only our picture-taking causes, and on which it would close a menu. */
export function mute(kinds: MutedEvent[]): void {
  requireFrame();
  muted = kinds;
}

export function installMuting(): void {
  for (const [kind, events] of Object.entries(EVENTS)) {
    const stop = (event: Event): void => {
      if (muted.includes(kind as MutedEvent)) event.stopImmediatePropagation();
    };
    for (const event of events) addEventListener(event, stop, true);
    if (kind !== "leave") for (const event of events) visualViewport?.addEventListener(event, stop, true);
  }
}

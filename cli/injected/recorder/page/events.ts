import { real } from "../../clock/real.js";
import { stackAt } from "../../dom/hit.js";
import { replace } from "../../dom/patch.js";
import { getShadowRoot } from "../../dom/tree.js";
import { send } from "./channel.js";

/** On the event and not in a set, since one frame's `dispatchEvent` can send an event in another. */
const SCRIPTED = Symbol.for("manualwright:scripted");
/** Each begins something new, so what is still undecided about the last action is decided first. */
const BEGINS_ACTION = /^(pointerdown|keydown)$/;

const handlers = new Map<string, ((event: never) => void)[]>();
const filters: ((event: Event) => boolean)[] = [];
const pending = new Set<() => void>();
let dispatching: Event[] = [];
let scriptDepth = 0;
let stopped = false;

/** A fault of ours must neither reach the app nor lose a step unnoticed. */
export function guarded(work: () => void): void {
  try {
    if (!stopped) work();
  } catch (thrown) {
    send({ kind: "fault", reason: thrown instanceof Error ? thrown.name : "Error" });
  }
}

/** Password managers and test tools set fields from a world of their own, and count as the user. */
export function isFromUser(event: Event): boolean {
  if (scriptDepth > 0 || SCRIPTED in event || !Object.isExtensible(event)) return false;
  return event.isTrusted || event.type === "input" || event.type === "change";
}

function route(event: Event): void {
  guarded(() => {
    const fromUser = isFromUser(event);
    if (fromUser && BEGINS_ACTION.test(event.type)) flush();
    if (filters.some((takes) => takes(event)) || !fromUser) return;
    dispatching = [...currentEvents(), event];
    for (const handle of handlers.get(event.type) ?? []) handle(event as never);
  });
}

/** Hears the user's events before the app does. */
export function onUser<Type extends keyof WindowEventMap>(
  type: Type,
  handle: (event: WindowEventMap[Type]) => void,
): void {
  handlers.set(type, [...(handlers.get(type) ?? []), handle]);
}

/** Sees these events first, whoever sent them. One for which `takes` is true is not recorded. */
export function intercept(types: string[], takes: (event: Event) => boolean): void {
  for (const type of types) handlers.set(type, handlers.get(type) ?? []);
  filters.push((event) => types.includes(event.type) && takes(event));
}

/** Call again after `document.open`, which removes all listeners. */
export function listen(): void {
  for (const type of handlers.keys()) addEventListener(type, route, { capture: true, passive: false });
}

export function stopListening(): void {
  stopped = true;
  for (const type of handlers.keys()) removeEventListener(type, route, true);
}

/** The user's events that the app is handling right now, its microtasks included. */
export function currentEvents(): Event[] {
  return dispatching.filter(({ eventPhase }) => eventPhase !== Event.NONE);
}

/** Runs once the app has answered: after `ms`, or before the user's next action if that comes first. */
export function later(work: () => void, ms = 0): void {
  const once = (): void => {
    if (pending.delete(once)) guarded(work);
  };
  pending.add(once);
  real.setTimeout(once, ms);
}

export function flush(): void {
  for (const work of [...pending]) work();
}

/** Marks what the page's own scripts dispatch. The browser calls the `input` that `execCommand` causes trusted. */
export function markScriptedEvents(): void {
  const dispatch = (method: CallableFunction, self: unknown, args: unknown[]): unknown => {
    Reflect.defineProperty(Object(args[0]), SCRIPTED, { value: true });
    return Reflect.apply(method, self, args);
  };
  const execute = (method: CallableFunction, self: unknown, args: unknown[]): unknown => {
    scriptDepth++;
    try {
      return Reflect.apply(method, self, args);
    } finally {
      scriptDepth--;
    }
  };
  const [target, page] = [EventTarget.prototype, Document.prototype];
  replace(target, "dispatchEvent", new Proxy(target.dispatchEvent, { apply: dispatch }));
  replace(page, "execCommand", new Proxy(page.execCommand, { apply: execute }));
}

/** The element that an event began at, also inside a closed shadow root. */
export function eventElement(event: Event): Element {
  const [first] = event.composedPath();
  let element = first instanceof Element ? first : document.documentElement;
  if (event instanceof MouseEvent && getShadowRoot(element)?.mode === "closed")
    return stackAt({ x: event.clientX, y: event.clientY })[0] ?? element;
  for (let root = getShadowRoot(element); root?.mode === "closed" && root.activeElement; ) {
    element = root.activeElement;
    root = getShadowRoot(element);
  }
  return element;
}

import { afterCall } from "../../dom/patch.js";
import { PANEL_TAG } from "../../dom/tree.js";
import { send } from "./channel.js";
import { currentEvents, flush, guarded } from "./events.js";

const HANDLED = {
  press: /^(click|dblclick|mousedown|mouseup|pointerdown|pointerup)$/,
  hover: /^(mouse|pointer)(enter|over|move)$/,
};
type Gesture = keyof typeof HANDLED;

const answered = new WeakSet<Event>();
const wroteIn = new WeakSet<Event>();
const listening = { press: new WeakSet<EventTarget>(), hover: new WeakSet<EventTarget>() };
const watchers: ((records: MutationRecord[]) => void)[] = [];

/** The app changed the page, sent a request, navigated or asked a question while it handled this event. */
export function wasAnswered(event: Event): boolean {
  return answered.has(event);
}

export function causedWrite(event: Event): boolean {
  return wroteIn.has(event);
}

export function noteAnswer(): void {
  for (const event of currentEvents()) answered.add(event);
}

function noteRequest(method: unknown = "GET"): void {
  noteAnswer();
  if (!/^(get|head)$/i.test(String(method))) for (const event of currentEvents()) wroteIn.add(event);
}

/** Whether the element itself has a handler. React keeps its handlers in a property of the element. */
export function hasHandler(element: Element, gesture: Gesture): boolean {
  if (listening[gesture].has(element)) return true;
  const props = Object.keys(element).find((key) => key.startsWith("__reactProps$"));
  const names = [
    ...Object.keys((props && Reflect.get(element, props)) ?? {}),
    ...[
      "onclick",
      "ondblclick",
      "onmousedown",
      "onmouseenter",
      "onmouseover",
      "onpointerenter",
      "__click",
    ].filter((name) => Reflect.get(element, name)),
  ];
  return names.some((name) => HANDLED[gesture].test(name.replace(/^(on|__)/, "").toLowerCase()));
}

function isRealChange({
  type,
  target,
  attributeName,
  oldValue,
  addedNodes,
  removedNodes,
}: MutationRecord): boolean {
  if (target.nodeName.toLowerCase() === PANEL_TAG) return false;
  if (type === "attributes") return (target as Element).getAttribute(attributeName ?? "") !== oldValue;
  const nodes = [...addedNodes, ...removedNodes];
  return type !== "childList" || nodes.some((node) => node.nodeName.toLowerCase() !== PANEL_TAG);
}

function noteMutations(all: MutationRecord[]): void {
  const records = all.filter(isRealChange);
  if (records.length > 0) noteAnswer();
  for (const watch of watchers) guarded(() => watch(records));
}

const observer = new MutationObserver(noteMutations);

export function observe(root: Document | ShadowRoot): void {
  observer.observe(root, { subtree: true, childList: true, attributeOldValue: true, characterData: true });
}

export function onMutations(watch: (records: MutationRecord[]) => void): void {
  watchers.push(watch);
}

/** Makes changes of our own, which are not the app's answer. */
export function unobserved<Result>(change: () => Result): Result {
  noteMutations(observer.takeRecords());
  try {
    return change();
  } finally {
    observer.takeRecords();
  }
}

export function stopObserving(): void {
  observer.disconnect();
}

export function watchReactions(): void {
  afterCall(EventTarget.prototype, "addEventListener", (_, target: EventTarget, [type]) => {
    for (const gesture of ["press", "hover"] as const)
      if (target instanceof Element && HANDLED[gesture].test(String(type))) listening[gesture].add(target);
  });
  afterCall(window, "fetch", (_, _self, [input, init]) =>
    noteRequest((init as RequestInit | undefined)?.method ?? (input as Partial<Request> | null)?.method),
  );
  afterCall(XMLHttpRequest.prototype, "open", (_, _self, [method]) => noteRequest(method));
  afterCall(WebSocket.prototype, "send", () => noteRequest("SEND"));
  afterCall(window, "open", noteAnswer);
  const navigation: EventTarget | undefined = Reflect.get(window, "navigation");
  navigation?.addEventListener("navigate", (event) => {
    if (!event.isTrusted) return;
    noteAnswer();
    const { url, sameDocument } = Reflect.get(event, "destination");
    if (sameDocument) return;
    flush();
    send({ kind: "navigate", url: url.slice(0, 2000) });
  });
  for (const owner of [History.prototype, navigation && Object.getPrototypeOf(navigation)])
    for (const method of ["back", "forward", "go", "traverseTo"])
      afterCall(owner, method, () => {
        noteAnswer();
        send({ kind: "navigate" });
      });
}

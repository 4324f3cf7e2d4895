import { SOCKET_SEND_NOTICE } from "../../record/health.js";
import { afterCall, afterNew, replace } from "../dom/patch.js";
import { settings } from "../settings.js";
import { awaitAnswer, requestName } from "./polls.js";
import { arrivals, channels, workUntilEvent } from "./work.js";

/** How long a socket or a worker gets to answer a message; it may never do so. */
export const REPLY_TIMEOUT = 150;
const ACTION_REPLY_TIMEOUT = 1000;
/** A development server's reload channel brings nothing to the screen. */
const RELOAD_CHANNEL = /hmr|vite-ping|livereload/;
const KEEP_ALIVE =
  /^([23](probe)?|5|\n|"?(ping|pong|heartbeat)"?)$|"(type|event|op|action|cmd)":\s*"(ping|pong|heartbeat)"|"phoenix","heartbeat"|^\{"type":6\}/i;

const log = console.debug.bind(console);
/** The names of the sockets that have had no message yet. */
const silent = new WeakMap<object, string>();

/** What becomes of a send once an action has been made: it is reported, and with `hold` it does not leave the page. */
export type SendRule = "report" | "hold";

/** `rule` passes from one document to the next, and `acted` is this document's own. */
export const sends: { rule?: SendRule; acted: boolean } = { acted: false };

function expectReply(channel: EventTarget, maxWait = REPLY_TIMEOUT): void {
  if (channels.has(channel)) workUntilEvent(channel, maxWait, "message", "close");
}

function noteArrival(): void {
  arrivals.count++;
}

function connect(channel: EventTarget, [url, protocols]: unknown[]): void {
  if (RELOAD_CHANNEL.test(`${url} ${protocols}`)) return;
  channels.add(channel);
  for (const event of ["open", "message", "error", "close"]) channel.addEventListener(event, noteArrival);
  channel.addEventListener("open", () => expectReply(channel));
  channel.addEventListener("close", () => channels.delete(channel));
  workUntilEvent(channel, 1000, "open", "message", "error");
}

const firstMessages = new WeakMap<object, (() => void)[]>();

function awaitFirstMessage(channel: object, name: string): void {
  firstMessages.set(channel, [...(firstMessages.get(channel) ?? []), awaitAnswer(name)]);
}

function stopWaiting(channel: object): void {
  silent.delete(channel);
  for (const end of firstMessages.get(channel) ?? []) end();
}

function connectToServer(kind: string, channel: EventTarget, args: unknown[]): void {
  connect(channel, args);
  if (!channels.has(channel)) return;
  const name = requestName(kind, String(args[0]));
  silent.set(channel, name);
  awaitFirstMessage(channel, name);
  for (const event of ["message", "error", "close"])
    channel.addEventListener(event, () => stopWaiting(channel));
}

function watchSocketSends(): void {
  const apply = (send: WebSocket["send"], socket: WebSocket, args: unknown[]): void => {
    // A read-only window's script may have run before ours.
    if (Symbol.for("manualwright:muted") in window) return;
    const [data] = args;
    const routine =
      (typeof data === "string" && data.length < 200 && KEEP_ALIVE.test(data)) ||
      RELOAD_CHANNEL.test(`${socket.url} ${socket.protocol}`);
    // The console reaches the runner even when the action also leaves the page.
    if (sends.rule && !routine) log(SOCKET_SEND_NOTICE);
    if (sends.rule === "hold" && !routine) return;
    Reflect.apply(send, socket, args);
    // Under a real clock, a longer wait would outlast the action's toast.
    expectReply(socket, sends.acted && !routine && settings.stepped ? ACTION_REPLY_TIMEOUT : REPLY_TIMEOUT);
    // Many servers say nothing until the page has subscribed.
    const name = silent.get(socket);
    if (name !== undefined && !routine && !sends.acted && silent.delete(socket))
      awaitFirstMessage(socket, `${name} reply`);
  };
  replace(WebSocket.prototype, "send", new Proxy(WebSocket.prototype.send, { apply }));
}

/** Follows sockets, event streams and workers. */
export function watchChannels(): void {
  for (const kind of ["WebSocket", "EventSource"])
    afterNew(kind, (channel: EventTarget, args) => connectToServer(kind, channel, args));
  afterNew("Worker", connect);
  afterNew("SharedWorker", ({ port }: SharedWorker, args) => connect(port, args));
  // An event with a name of its own is no `message`, and a stream that is closed sends no event.
  afterCall(EventSource.prototype, "addEventListener", (_, source: EventSource, [type]) => {
    if (type === "open") return;
    for (const listener of [noteArrival, () => stopWaiting(source)])
      EventTarget.prototype.addEventListener.call(source, String(type), listener);
  });
  afterCall(EventSource.prototype, "close", (_, source: EventSource) => {
    channels.delete(source);
    stopWaiting(source);
  });
  afterCall(Worker.prototype, "postMessage", (_, worker: Worker) => expectReply(worker));
  watchSocketSends();
}

import { afterCall, afterNew } from "./patch.js";
import { follow } from "./polls.js";
import { nextTask, real, sleep } from "./real.js";

/** Something that the page has started and that ends in real time. Page time stands still for it, up to `until`. */
interface Work {
  until: number;
  request?: string;
}

/** How long an unanswered read is waited for before it is taken for a long poll. */
const READ_PATIENCE = 4000;
/** How long a socket or a worker gets to answer a message; it may never do so. */
const REPLY_PATIENCE = 150;
const POLL_NAME = /poll|stream|subscribe|comet|\bsse\b|\bwatch\b|socket/i;

/** What an app may read or fill before it draws. Some exist only on a secure origin. */
const STORES = {
  ServiceWorkerContainer: ["register", "getRegistration", "getRegistrations"],
  CacheStorage: ["open", "match", "has", "keys", "delete"],
  Cache: ["match", "matchAll", "add", "addAll", "put", "keys", "delete"],
  CookieStore: ["get", "getAll", "set", "delete"],
  IDBFactory: ["databases"],
  Permissions: ["query"],
  StorageManager: ["getDirectory", "estimate", "persist", "persisted"],
  StorageBucketManager: ["open", "keys", "delete"],
  FileSystemDirectoryHandle: ["getFileHandle", "getDirectoryHandle", "removeEntry"],
  FileSystemFileHandle: ["getFile", "createWritable"],
  FileSystemWritableFileStream: ["write"],
};

const open = new Set<Work>();
const channels = new Set<object>();
let outlived = false;
let wake = (): void => {};

function begin(patience: number, request?: string): () => void {
  const work = { until: real.now() + patience, request };
  open.add(work);
  return () => {
    open.delete(work);
    wake();
  };
}

function beginRequest(method: string, url: string, timeout: number): () => void {
  const request = `${method.toUpperCase()} ${url.replace(/[?#].*/, "")}`;
  const named = POLL_NAME.test(url);
  if (!named && !request.startsWith("GET ")) return begin(timeout, request);
  const poll = follow(request);
  const end = poll.isPoll ? begin(0) : named ? begin(1000) : begin(Math.min(READ_PATIENCE, timeout), request);
  return () => {
    poll.end();
    end();
  };
}

function watchRequests(timeout: number): void {
  afterCall(window, "fetch", (answer: Promise<Response>, _self, [input, init]) => {
    const request = input instanceof Request ? input : { url: String(input), method: "GET" };
    const end = beginRequest(
      (init as RequestInit | undefined)?.method ?? request.method,
      request.url,
      timeout,
    );
    answer.then(end, end);
  });
  const opened = new WeakMap<XMLHttpRequest, unknown[]>();
  afterCall(XMLHttpRequest.prototype, "open", (_, xhr: XMLHttpRequest, args) => opened.set(xhr, args));
  afterCall(XMLHttpRequest.prototype, "send", (_, xhr: XMLHttpRequest) => {
    const [method, url] = opened.get(xhr) ?? [];
    if (xhr.readyState === xhr.DONE) return;
    xhr.addEventListener("loadend", beginRequest(String(method), String(url), timeout), { once: true });
  });
}

function watchPromises(): void {
  const watch = (owner: object | undefined, patience: number, ...methods: string[]): void => {
    for (const method of methods) {
      afterCall(owner, method, (promise: Promise<unknown>) => {
        const end = begin(patience);
        promise.then(end, end);
      });
    }
  };
  watch(Response.prototype, READ_PATIENCE, "json", "text", "blob", "arrayBuffer");
  watch(Blob.prototype, READ_PATIENCE, "text", "arrayBuffer");
  watch(ReadableStreamDefaultReader.prototype, REPLY_PATIENCE, "read");
  watch(HTMLImageElement.prototype, READ_PATIENCE, "decode");
  watch(WebAssembly, READ_PATIENCE, "instantiate", "instantiateStreaming", "compile");
  watch(
    window.SubtleCrypto?.prototype,
    READ_PATIENCE,
    "digest",
    "importKey",
    "deriveKey",
    "encrypt",
    "decrypt",
  );
  for (const [name, methods] of Object.entries(STORES))
    watch(Reflect.get(window, name)?.prototype, READ_PATIENCE, ...methods);
  watch(window, READ_PATIENCE, "createImageBitmap");
  watch(window.Clipboard?.prototype, 1000, "writeText");
}

function until(source: EventTarget, patience: number, ...events: string[]): void {
  const end = begin(patience);
  for (const event of events) source.addEventListener(event, end, { once: true });
  real.setTimeout(end, patience);
}

function watchChannels(): void {
  const expectReply = (channel: EventTarget): void => {
    if (channels.has(channel)) until(channel, REPLY_PATIENCE, "message");
  };
  const connect = (channel: EventTarget, [url, protocols]: unknown[]): void => {
    // A development server's reload channel brings nothing to the screen.
    if (/hmr|vite-ping|livereload/.test(`${url} ${protocols}`)) return;
    channels.add(channel);
    channel.addEventListener("open", () => expectReply(channel));
    channel.addEventListener("close", () => channels.delete(channel));
    until(channel, 1000, "open", "message", "error");
  };
  for (const name of ["WebSocket", "EventSource", "Worker"]) afterNew(name, connect);
  afterNew("SharedWorker", ({ port }: SharedWorker, args) => {
    outlived = true;
    connect(port, args);
  });
  afterCall(WebSocket.prototype, "send", (_, socket: WebSocket) => expectReply(socket));
  afterCall(Worker.prototype, "postMessage", (_, worker: Worker) => expectReply(worker));
}

function watchDocument(timeout: number): void {
  if (document.readyState === "loading") until(document, timeout, "DOMContentLoaded");
  if (document.readyState !== "complete") until(window, READ_PATIENCE, "load");
  // Once a navigation has begun, this document is no longer the one to look at.
  const navigation: EventTarget | undefined = Reflect.get(window, "navigation");
  navigation?.addEventListener("navigate", (event) => {
    const { destination, downloadRequest } = event as Event & {
      destination: { sameDocument: boolean };
      downloadRequest: string | null;
    };
    if (!destination.sameDocument && downloadRequest === null)
      until(navigation, 1000, "navigatesuccess", "navigateerror");
  });
}

const awaited = new WeakMap<object, string>();

/** Pictures and fonts start to load without a call that could be watched. */
function noticeLoads(): void {
  for (const image of document.images) {
    if (image.complete || image.loading === "lazy" || awaited.get(image) === image.src) continue;
    awaited.set(image, image.src);
    until(image, READ_PATIENCE, "load", "error");
  }
  for (const font of document.fonts.status === "loading" ? document.fonts : []) {
    if (font.status !== "loading" || awaited.has(font)) continue;
    awaited.set(font, font.family);
    const end = begin(READ_PATIENCE, `the font ${font.family}`);
    font.loaded.then(end, end);
  }
}

export function installWork(timeout: number): void {
  watchDocument(timeout);
  watchRequests(timeout);
  watchPromises();
  watchChannels();
  afterCall(window, "fetchLater", () => {
    outlived = true;
  });
  afterCall(IDBFactory.prototype, "open", (request: IDBRequest) =>
    until(request, READ_PATIENCE, "success", "error"),
  );
  afterCall(IDBDatabase.prototype, "transaction", (deal: IDBTransaction) =>
    until(deal, READ_PATIENCE, "complete", "abort"),
  );
  for (const read of ["readAsText", "readAsDataURL", "readAsArrayBuffer"]) {
    afterCall(FileReader.prototype, read, (_, reader: FileReader) => until(reader, READ_PATIENCE, "loadend"));
  }
}

/** Waits until the page has nothing under way that is worth waiting for, or until `deadline`. */
export async function workDone(deadline: number): Promise<void> {
  for (;;) {
    await nextTask();
    noticeLoads();
    const left = Math.min(deadline, Math.max(0, ...[...open].map((work) => work.until))) - real.now();
    if (left <= 0) return;
    await Promise.race([sleep(left), new Promise<void>((resolve) => (wake = resolve))]);
  }
}

/** Whether something may reach the page in real time, however far page time moves. */
export function isLive(): boolean {
  return channels.size + open.size > 0;
}

/** Whether the document has started something that may go on after it. */
export function isOutlived(): boolean {
  return outlived;
}

export function unanswered(): string[] {
  return [...open].flatMap(({ request }) => request ?? []);
}

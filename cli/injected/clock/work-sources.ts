import { afterCall, afterNew } from "../dom/patch.js";
import { follow } from "./polls.js";
import { begin, channels, READ_TIMEOUT, until } from "./work.js";

/** How long a socket or a worker gets to answer a message; it may never do so. */
const REPLY_TIMEOUT = 150;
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

let outlived = false;

function beginRequest(method: string, url: string, timeout: number): () => void {
  const request = `${method.toUpperCase()} ${url.replace(/[?#].*/, "")}`;
  const named = POLL_NAME.test(url);
  if (!named && !request.startsWith("GET ")) return begin(timeout, request);
  const poll = follow(request);
  const end = poll.isPoll ? begin(0) : named ? begin(1000) : begin(Math.min(READ_TIMEOUT, timeout), request);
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
  const watch = (owner: object | undefined, maxWait: number, ...methods: string[]): void => {
    for (const method of methods) {
      afterCall(owner, method, (promise: Promise<unknown>) => {
        const end = begin(maxWait);
        promise.then(end, end);
      });
    }
  };
  watch(Response.prototype, READ_TIMEOUT, "json", "text", "blob", "arrayBuffer");
  watch(Blob.prototype, READ_TIMEOUT, "text", "arrayBuffer");
  watch(ReadableStreamDefaultReader.prototype, REPLY_TIMEOUT, "read");
  watch(HTMLImageElement.prototype, READ_TIMEOUT, "decode");
  watch(WebAssembly, READ_TIMEOUT, "instantiate", "instantiateStreaming", "compile");
  watch(
    window.SubtleCrypto?.prototype,
    READ_TIMEOUT,
    "digest",
    "importKey",
    "deriveKey",
    "encrypt",
    "decrypt",
  );
  for (const [name, methods] of Object.entries(STORES))
    watch(Reflect.get(window, name)?.prototype, READ_TIMEOUT, ...methods);
  watch(window, READ_TIMEOUT, "createImageBitmap");
  watch(window.Clipboard?.prototype, 1000, "writeText");
}

function watchChannels(): void {
  const expectReply = (channel: EventTarget): void => {
    if (channels.has(channel)) until(channel, REPLY_TIMEOUT, "message");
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
  if (document.readyState !== "complete") until(window, READ_TIMEOUT, "load");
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

/** Has the browser's own functions tell of the work that the page starts. */
export function installWork(timeout: number): void {
  watchDocument(timeout);
  watchRequests(timeout);
  watchPromises();
  watchChannels();
  afterCall(window, "fetchLater", () => {
    outlived = true;
  });
  afterCall(IDBFactory.prototype, "open", (request: IDBRequest) =>
    until(request, READ_TIMEOUT, "success", "error"),
  );
  afterCall(IDBDatabase.prototype, "transaction", (deal: IDBTransaction) =>
    until(deal, READ_TIMEOUT, "complete", "abort"),
  );
  for (const read of ["readAsText", "readAsDataURL", "readAsArrayBuffer"]) {
    afterCall(FileReader.prototype, read, (_, reader: FileReader) => until(reader, READ_TIMEOUT, "loadend"));
  }
}

/** Whether the document has started something that may go on after it. */
export function hasBackgroundWork(): boolean {
  return outlived;
}

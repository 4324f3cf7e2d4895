import { afterCall, afterNew, define } from "../dom/patch.js";
import { REPLY_TIMEOUT, watchChannels } from "./channels.js";
import { awaitAnswer, requestName } from "./polls.js";
import { BROWSER_TIMEOUT, beginWork, waitRules, wholeTimeout, workUntilEvent } from "./work.js";

/** The polling of Socket.IO, SignalR and SockJS, whose addresses differ with each connection. */
const POLLING_TRANSPORT = /[?&]transport=(long)?polling|\/xhr(_streaming)?\?t=/i;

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

let startedBackgroundWork = false;

/** The request that a response, its body or the reader of that belongs to. */
const sources = new WeakMap<object, string>();

function beginRequest(method: string, url: string): () => void {
  if (POLLING_TRANSPORT.test(url)) return beginWork(1000);
  // Other methods ask different things at one address.
  return awaitAnswer(requestName(method.toUpperCase(), url), /^get$/i.test(method) ? url : undefined);
}

function watchRequests(): void {
  afterCall(window, "fetch", (answer: Promise<Response>, _self, [input, init]) => {
    const { url, method: own } = input instanceof Request ? input : { url: String(input), method: "GET" };
    const method = (init as RequestInit | undefined)?.method ?? own;
    const end = beginRequest(method, url);
    answer.then((response) => {
      sources.set(response, requestName("Stream", url));
      end();
    }, end);
  });
  const opened = new WeakMap<XMLHttpRequest, unknown[]>();
  afterCall(XMLHttpRequest.prototype, "open", (_, xhr: XMLHttpRequest, args) => opened.set(xhr, args));
  afterCall(XMLHttpRequest.prototype, "send", (_, xhr: XMLHttpRequest) => {
    const [method, url] = opened.get(xhr) ?? [];
    if (xhr.readyState === xhr.DONE) return;
    xhr.addEventListener("loadend", beginRequest(String(method), String(url)), { once: true });
  });
}

/** An answer that the page reads piece by piece is awaited to its end. */
function watchStreams(): void {
  const inherit = (made: object | null, from: object): void => {
    const source = sources.get(from);
    if (made && source !== undefined) sources.set(made, source);
  };
  const { get } = Object.getOwnPropertyDescriptor(Response.prototype, "body") ?? {};
  define(Response.prototype, "body", {
    get(this: Response) {
      const body: object | null = get?.call(this);
      inherit(body, this);
      return body;
    },
  });
  for (const method of ["pipeThrough", "getReader"]) afterCall(ReadableStream.prototype, method, inherit);
  afterCall(ReadableStreamDefaultReader.prototype, "read", (piece: Promise<unknown>, reader: object) => {
    const source = sources.get(reader);
    const end = source === undefined ? beginWork(REPLY_TIMEOUT) : awaitAnswer(source);
    piece.then(end, end);
  });
}

function watchPromises(): void {
  const watch = (owner: object | undefined, maxWait: number | (() => number), ...methods: string[]): void => {
    for (const method of methods) {
      afterCall(owner, method, (promise: Promise<unknown>) => {
        const end = beginWork(maxWait);
        promise.then(end, end);
      });
    }
  };
  watch(Response.prototype, wholeTimeout, "json", "text", "blob", "arrayBuffer");
  watch(Blob.prototype, BROWSER_TIMEOUT, "text", "arrayBuffer");
  watch(HTMLImageElement.prototype, BROWSER_TIMEOUT, "decode");
  watch(WebAssembly, BROWSER_TIMEOUT, "instantiate", "instantiateStreaming", "compile");
  watch(
    window.SubtleCrypto?.prototype,
    BROWSER_TIMEOUT,
    "digest",
    "importKey",
    "deriveKey",
    "encrypt",
    "decrypt",
  );
  for (const [name, methods] of Object.entries(STORES))
    watch(Reflect.get(window, name)?.prototype, BROWSER_TIMEOUT, ...methods);
  watch(window, BROWSER_TIMEOUT, "createImageBitmap");
  watch(window.Clipboard?.prototype, 1000, "writeText");
}

function watchDocument(timeout: number): void {
  if (document.readyState === "loading") workUntilEvent(document, timeout, "DOMContentLoaded");
  if (document.readyState !== "complete") workUntilEvent(window, BROWSER_TIMEOUT, "load");
  // Once a navigation has begun, this document is no longer the one to look at.
  const navigation: EventTarget | undefined = Reflect.get(window, "navigation");
  navigation?.addEventListener("navigate", (event) => {
    const { destination, downloadRequest } = event as Event & {
      destination: { sameDocument: boolean };
      downloadRequest: string | null;
    };
    if (!destination.sameDocument && downloadRequest === null)
      workUntilEvent(navigation, 1000, "navigatesuccess", "navigateerror");
  });
}

/** Wraps the browser's APIs to track the asynchronous work that the page starts. */
export function installWork(timeout: number): void {
  waitRules.timeout = timeout;
  watchDocument(timeout);
  watchRequests();
  watchStreams();
  watchPromises();
  watchChannels();
  const noteBackgroundWork = (): void => {
    startedBackgroundWork = true;
  };
  afterNew("SharedWorker", noteBackgroundWork);
  afterCall(window, "fetchLater", noteBackgroundWork);
  afterCall(IDBFactory.prototype, "open", (request: IDBRequest) =>
    workUntilEvent(request, BROWSER_TIMEOUT, "success", "error"),
  );
  afterCall(IDBDatabase.prototype, "transaction", (transaction: IDBTransaction) =>
    workUntilEvent(transaction, BROWSER_TIMEOUT, "complete", "abort"),
  );
  for (const read of ["readAsText", "readAsDataURL", "readAsArrayBuffer"]) {
    afterCall(FileReader.prototype, read, (_, reader: FileReader) =>
      workUntilEvent(reader, BROWSER_TIMEOUT, "loadend"),
    );
  }
}

/** Whether the document has started something that may go on after it. */
export function hasBackgroundWork(): boolean {
  return startedBackgroundWork;
}

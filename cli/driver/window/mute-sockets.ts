/** Runs in a page or a worker, and passes itself on to the workers that have no script on a server. */
function muteSockets(source: string): void {
  const key = Symbol.for("manualwright:muted");
  if (Reflect.has(globalThis, key)) return;
  const undo: (() => unknown)[] = [];
  const set = (owner: object, name: PropertyKey, value: unknown): void => {
    const before = Object.getOwnPropertyDescriptor(owner, name);
    undo.push(() =>
      before ? Object.defineProperty(owner, name, before) : Reflect.deleteProperty(owner, name),
    );
    if (value === undefined) Reflect.deleteProperty(owner, name);
    else Reflect.set(owner, name, value);
  };
  // A desktop app's page outlives the window, and calls this when it is released.
  set(globalThis, key, () => undo.map((restore) => restore()));
  for (const name of ["WebSocket", "RTCDataChannel"]) {
    const channel = Reflect.get(globalThis, name);
    if (channel) set(channel.prototype, "send", () => {});
  }
  // These send through streams. Few browsers have them, so an app falls back to a WebSocket.
  for (const name of ["WebSocketStream", "WebTransport"]) set(globalThis, name, undefined);

  const tail = `\n;(${source})(${JSON.stringify(source)})`;
  const blobs = new Map<string, Blob>();
  const { createObjectURL } = URL;
  if (createObjectURL)
    set(URL, "createObjectURL", (object: Blob | MediaSource) => {
      const url = createObjectURL(object);
      if (object instanceof Blob && !/^(image|video|audio)/.test(object.type)) blobs.set(url, object);
      return url;
    });
  const muted = (url: string): string => {
    const blob = blobs.get(url);
    if (blob) return createObjectURL(new Blob([blob, tail], { type: "text/javascript" }));
    const [, head, body = ""] = /^(data:[^,]*),(.*)/s.exec(url) ?? [];
    if (!head) return url;
    return `${head},${head.endsWith("base64") ? btoa(atob(body) + tail) : body + encodeURIComponent(tail)}`;
  };
  for (const name of ["Worker", "SharedWorker"]) {
    const construct = (original: NewableFunction, [url, ...rest]: unknown[], subclass: NewableFunction) =>
      Reflect.construct(
        original,
        [/^(blob|data):/.test(String(url)) ? muted(String(url)) : url, ...rest],
        subclass,
      );
    const original = Reflect.get(globalThis, name);
    if (original) set(globalThis, name, new Proxy(original, { construct }));
  }
}

/** A socket opens only after the script that made it has ended, so this may stand at a worker's end. */
export const muteSocketsScript = `\n;(${muteSockets})(${JSON.stringify(String(muteSockets))})`;

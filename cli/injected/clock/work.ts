import { nextTask, real, sleep } from "./real.js";

/** Something that the page has started and that ends in real time. Page time stands still for it, up to `until`. */
interface Work {
  until: number;
  request?: string;
}

/** How long an unanswered read is waited for before it is taken for a long poll. */
export const READ_TIMEOUT = 4000;

const open = new Set<Work>();
/** Sockets, event streams and workers that are connected. */
export const channels = new Set<object>();
let wake = (): void => {};

export function begin(maxWait: number, request?: string): () => void {
  const work = { until: real.now() + maxWait, request };
  open.add(work);
  return () => {
    open.delete(work);
    wake();
  };
}

export function until(source: EventTarget, maxWait: number, ...events: string[]): void {
  const end = begin(maxWait);
  for (const event of events) source.addEventListener(event, end, { once: true });
  real.setTimeout(end, maxWait);
}

const awaited = new WeakMap<object, string>();

/** Pictures and fonts start to load without a call that could be watched. */
function noticeLoads(): void {
  for (const image of document.images) {
    if (image.complete || image.loading === "lazy" || awaited.get(image) === image.src) continue;
    awaited.set(image, image.src);
    until(image, READ_TIMEOUT, "load", "error");
  }
  for (const font of document.fonts.status === "loading" ? document.fonts : []) {
    if (font.status !== "loading" || awaited.has(font)) continue;
    awaited.set(font, font.family);
    const end = begin(READ_TIMEOUT, `the font ${font.family}`);
    font.loaded.then(end, end);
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

export function unanswered(): string[] {
  return [...open].flatMap(({ request }) => request ?? []);
}

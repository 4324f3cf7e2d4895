import type { Poll } from "../../record/health.js";
import { nextTask, real, sleep } from "./real.js";

/** Something that the page has started and that ends in real time. Page time stands still for it. */
interface Work {
  began: number;
  maxWait(): number;
}

/** What the runner says, with each tick, about waiting for the network. */
export interface WaitRules {
  timeout: number;
  polls: Poll[];
}

export const waitRules: WaitRules = { timeout: 0, polls: [] };

/** How long the browser's own storage, decoders and the like are waited for. */
export const BROWSER_TIMEOUT = 4000;

const open = new Set<Work>();
/** Sockets, event streams and workers that are connected. */
export const channels = new Set<object>();
/** How often work has ended or a channel has brought a message: what lets the app's code run between two ticks. */
export const arrivals = { count: 0 };
let wake = (): void => {};

export function wholeTimeout(): number {
  return waitRules.timeout;
}

/** Gives the function that ends the work. */
export function beginWork(maxWait: number | (() => number)): () => void {
  const work = { began: real.now(), maxWait: typeof maxWait === "number" ? () => maxWait : maxWait };
  open.add(work);
  return () => {
    open.delete(work);
    arrivals.count++;
    wake();
  };
}

export function workUntilEvent(source: EventTarget, maxWait: number, ...events: string[]): void {
  const end = beginWork(maxWait);
  for (const event of events) source.addEventListener(event, end, { once: true });
  real.setTimeout(end, maxWait);
}

const awaited = new WeakMap<object, string>();

/** Images and fonts start to load without a call that could be watched. */
function noticeLoads(): void {
  for (const image of document.images) {
    if (image.complete || image.loading === "lazy" || awaited.get(image) === image.src) continue;
    awaited.set(image, image.src);
    workUntilEvent(image, waitRules.timeout, "load", "error");
  }
  for (const font of document.fonts.status === "loading" ? document.fonts : []) {
    if (font.status !== "loading" || awaited.has(font)) continue;
    awaited.set(font, font.family);
    const end = beginWork(wholeTimeout);
    font.loaded.then(end, end);
  }
}

/** Waits until the page has nothing under way that is worth waiting for, or until `deadline`. */
export async function workDone(deadline: number): Promise<void> {
  for (;;) {
    await nextTask();
    noticeLoads();
    const ends = [...open].map((work) => work.began + work.maxWait());
    const left = Math.min(deadline, Math.max(0, ...ends)) - real.now();
    if (left <= 0) return;
    await Promise.race([sleep(left), new Promise<void>((resolve) => (wake = resolve))]);
  }
}

/** Whether something may reach the page in real time, however far page time moves. */
export function isLive(): boolean {
  return channels.size + open.size > 0;
}

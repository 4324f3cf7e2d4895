import type { LocalTarget } from "../../manifest/targets.js";
import { runningAnimations } from "./animations.js";
import { changes } from "./changes.js";
import { sleep } from "./real.js";
import { unveil, type Veil, veil } from "./redact.js";
import { withSheet } from "./styles.js";
import { surveyNow } from "./survey.js";
import { queryAll } from "./tree.js";

let held: { restore: (() => void)[]; verify(): boolean; count: number } | undefined;

function once(video: HTMLVideoElement, event: string): Promise<unknown> {
  return Promise.race([
    new Promise((resolve) => video.addEventListener(event, resolve, { once: true })),
    sleep(2000),
  ]);
}

async function stillVideo(video: HTMLVideoElement): Promise<() => void> {
  if (video.readyState < video.HAVE_CURRENT_DATA && video.networkState === video.NETWORK_LOADING)
    await once(video, "loadeddata");
  if (video.paused && !video.autoplay) return () => {};
  video.pause();
  if (video.seekable.length > 0) {
    video.currentTime = 0;
    await once(video, "seeked");
  }
  return () => void video.play().catch(() => {});
}

function stillDrawing(drawing: SVGSVGElement): () => void {
  drawing.pauseAnimations();
  drawing.setCurrentTime(0);
  return () => drawing.unpauseAnimations();
}

/** Stops what moves by the browser's own clock, and takes out what the picture must not show. */
export async function holdStill(veils: Veil[]): Promise<void> {
  letGo();
  runningAnimations();
  const drawings = queryAll("svg:has(animate, animateTransform, animateMotion)") as SVGSVGElement[];
  const restore = await Promise.all((queryAll("video") as HTMLVideoElement[]).map(stillVideo));
  restore.push(...drawings.map(stillDrawing));
  if (queryAll(":focus:read-write").length > 0)
    restore.push(withSheet("* { caret-color: transparent !important }"));
  const verify = veil(veils, (levels: LocalTarget[]) => surveyNow().find(levels));
  held = { restore, verify, count: changes.count };
}

export interface Held {
  /** The app changed the page while it was held. */
  changed: boolean;
  /** Every redaction was in force to the end. */
  veiled: boolean;
}

export function letGo(): Held {
  const outcome = { changed: held?.count !== changes.count, veiled: held?.verify() ?? false };
  unveil();
  for (const restore of held?.restore ?? []) restore();
  held = undefined;
  return outcome;
}

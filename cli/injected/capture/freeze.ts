import type { LocalTarget } from "../../manifest/targets.js";
import { runningAnimations } from "../clock/animations.js";
import { sleep } from "../clock/real.js";
import { changes } from "../dom/changes.js";
import { overrideStyle } from "../dom/styles.js";
import { descendants, queryAll } from "../dom/tree.js";
import { closeValidationBubble } from "../redaction/fields.js";
import { applyMasks, isMasked, type Masks, maskCount, removeMasks } from "../redaction/masks.js";
import { currentDom } from "../targets/dom-snapshot.js";
import { followLocale } from "./locale.js";
import { showCutText } from "./margin.js";

let frozen: { restore: (() => void)[]; verify(): boolean; count: number } | undefined;

function once(video: HTMLVideoElement, event: string): Promise<unknown> {
  return Promise.race([
    new Promise((resolve) => video.addEventListener(event, resolve, { once: true })),
    sleep(2000),
  ]);
}

async function pauseVideo(video: HTMLVideoElement): Promise<() => void> {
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

function pauseSvg(drawing: SVGSVGElement): () => void {
  drawing.pauseAnimations();
  drawing.setCurrentTime(0);
  return () => drawing.unpauseAnimations();
}

/** Stops what moves by the browser's own clock, and takes out what the picture must not show. Gives how many secrets that is. */
export async function freezePage(masks: Masks): Promise<number> {
  unfreezePage();
  runningAnimations();
  const drawings = queryAll("svg:has(animate, animateTransform, animateMotion)") as SVGSVGElement[];
  // Rewinding a video that the chapter has started would undo that step.
  const videos = queryAll(masks.midTask ? "video[autoplay]" : "video") as HTMLVideoElement[];
  const restore = await Promise.all(videos.map(pauseVideo));
  restore.push(...drawings.map(pauseSvg), followLocale());
  const edited = queryAll(":focus:read-write").flatMap((field) => [field, ...descendants(field)]);
  restore.push(overrideStyle(edited, "caret-color", "rgba(0, 0, 0, 0)"));
  const verify = applyMasks(masks, (levels: LocalTarget[]) => currentDom().find(levels));
  frozen = { restore, verify, count: changes.count };
  await closeValidationBubble(isMasked);
  return maskCount();
}

export interface FreezeResult {
  /** The app changed the page while it was held. */
  changed: boolean;
  /** Every redaction was in force to the end. */
  masked: boolean;
}

export function unfreezePage(): FreezeResult {
  const outcome = { changed: frozen?.count !== changes.count, masked: frozen?.verify() ?? false };
  removeMasks();
  showCutText();
  for (const restore of frozen?.restore ?? []) restore();
  frozen = undefined;
  return outcome;
}

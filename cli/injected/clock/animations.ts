import { roots } from "../dom/tree.js";
import { settings } from "../settings.js";

/** A longer animation is a countdown or a slow decoration, not something that is arriving. */
const LONGEST = 5000;
const LONGEST_IN_TOAST = 700;

const initialized = new WeakSet<Animation>();
/** The endless animations that were given a rate of 0, each with the rate that it had. */
const halted = new Map<Animation, number>();

function timing(animation: Animation): { delay: number; duration: number; end: number; now: number } {
  const { delay = 0, duration, endTime } = animation.effect?.getComputedTiming() ?? {};
  return { delay, duration: Number(duration), end: Number(endTime), now: Number(animation.currentTime) };
}

function keyframes(animation: Animation): { at: number; opacity: number; style: string }[] {
  const { delay, duration } = timing(animation);
  const frames = animation.effect instanceof KeyframeEffect ? animation.effect.getKeyframes() : [];
  return frames.map(({ computedOffset, offset: _offset, easing: _easing, ...values }) => ({
    at: delay + computedOffset * duration,
    opacity: Number(values.opacity ?? 1),
    style: JSON.stringify(values),
  }));
}

function mostOpaque(animation: Animation): number {
  const frames = keyframes(animation);
  const peak = Math.max(...frames.map(({ opacity }) => opacity));
  return frames.find(({ opacity }) => opacity === peak)?.at ?? 0;
}

/** For an animation that ends by hiding its element: the interval in which the element is fully visible. */
function visibleInterval(animation: Animation): { from: number; to: number } | undefined {
  const frames = keyframes(animation);
  const [first, last] = [frames[0], frames.at(-1)];
  if (!first || !last || (last.opacity > 0 && first.style !== last.style)) return undefined;
  const held = frames.filter(
    ({ style, opacity }, index) =>
      opacity > 0 &&
      style !== last.style &&
      (style === frames[index + 1]?.style || style === frames[index - 1]?.style),
  );
  if (held[0]) return { from: held[0] === first ? 0 : held[0].at, to: held.at(-1)?.at ?? 0 };
  if (last.opacity > 0) return undefined;
  if (first.opacity > 0) return first.at >= 500 ? { from: 0, to: first.at } : undefined;
  return { from: mostOpaque(animation), to: mostOpaque(animation) + 50 };
}

/** A stopped timeline is not enough: the browser draws 60 frames a second for an animation that has a rate. */
function pin(animation: Animation): void {
  animation.currentTime = Math.max(0, mostOpaque(animation));
  if (!settings.stepped) return;
  halted.set(animation, animation.playbackRate);
  animation.playbackRate = 0;
}

/** Gives pinned animations their rate back. */
export function resumeAnimations(isChosen: (animation: Animation) => boolean = () => true): void {
  for (const [animation, rate] of halted) {
    if (!isChosen(animation)) continue;
    animation.playbackRate = rate;
    halted.delete(animation);
  }
}

/** The animations that will end. The runner has stopped the browser's timeline, so they move only by `stepAnimations`. */
export function runningAnimations(): Animation[] {
  const running = roots()
    .flatMap((root) => root.getAnimations())
    .filter(({ playState, timeline }) => playState === "running" && timeline instanceof DocumentTimeline);
  for (const animation of running.filter((each) => !initialized.has(each))) {
    initialized.add(animation);
    const { end, now } = timing(animation);
    // An endless one is pinned, so that it looks the same however much time has passed.
    if (end === Number.POSITIVE_INFINITY) pin(animation);
    else if (now < 0) animation.currentTime = 0;
  }
  resumeAnimations((animation) => animation.playState === "idle" || Number.isFinite(timing(animation).end));
  return running.filter((animation) => Number.isFinite(timing(animation).end));
}

export function stepAnimations(animations: Animation[], ms: number): void {
  for (const animation of animations.filter(({ playState }) => playState === "running")) {
    const { end, now } = timing(animation);
    animation.currentTime = Math.max(0, Math.min(end, now + ms * animation.playbackRate));
  }
}

export interface Motion {
  /** Page time until all that is moving has come to rest. */
  moving: number;
  /** Page time until something that rests now starts to leave. */
  leavesIn?: number;
  /** Page time until the next animation ends. */
  endsIn?: number;
}

export function measureMotion(animations: Animation[], inToast: (element: Element) => boolean): Motion {
  const motion: Motion = { moving: 0 };
  for (const animation of animations) {
    const { end, now } = timing(animation);
    const element = (animation.effect as KeyframeEffect | null)?.target;
    const left = animation.playbackRate < 0 ? now : end - now;
    const stay = visibleInterval(animation);
    motion.endsIn = Math.min(motion.endsIn ?? left, left);
    if (stay && now <= stay.to) {
      motion.moving = Math.max(motion.moving, stay.from - now);
      motion.leavesIn = Math.min(motion.leavesIn ?? stay.to - now, stay.to - now);
    } else if (stay || end <= (element && inToast(element) ? LONGEST_IN_TOAST : LONGEST)) {
      motion.moving = Math.max(motion.moving, left);
    }
  }
  return motion;
}

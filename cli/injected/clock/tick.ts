import type { LocalTarget } from "../../manifest/targets.js";
import { changes } from "../dom/changes.js";
import { busyIndicators, floats, isSmall, isSpinner, looksTransient } from "../dom/indicators.js";
import { afterNew } from "../dom/patch.js";
import { withReadCache } from "../dom/read-cache.js";
import { containsDeep, descendants, idToElement } from "../dom/tree.js";
import { effectiveOpacity, isShowing } from "../dom/visibility.js";
import { describeElement, FIELD } from "../labels/naming.js";
import { settings } from "../settings.js";
import { targetChain } from "../targets/chain.js";
import { currentDom } from "../targets/dom-snapshot.js";
import { type Motion, measureMotion, runningAnimations, stepAnimations } from "./animations.js";
import { sends } from "./channels.js";
import { forgetEndedCounters, trackCounters } from "./counters.js";
import { type PollReport, reportPolls, resetPollEvidence } from "./polls.js";
import { nextFrame, real, sleep } from "./real.js";
import { pageTime, runTimers, untilNextTimer } from "./timers.js";
import { isLive, type WaitRules, waitRules, workDone } from "./work.js";

/** The state of a document after a tick. */
export interface TickResult extends Motion {
  changed: boolean;
  /** Page time until the next timer. */
  due?: number;
  /** Something on screen will leave by itself, as a toast does. */
  hasTransient: boolean;
  /** A script is counting a figure up or down. */
  counting: boolean;
  polls: PollReport[];
  /** What shows that the page is still loading. */
  busy?: string;
  /** The step names a spinner, so the author wants it in the picture. */
  spinner: boolean;
  live: boolean;
  /** This is the document's first tick. */
  fresh: boolean;
}

/** A toast is protected for so much page time; what stays longer is part of the page. */
const TOAST_LIFE = 1500;
const TICK = 50;

const transients = new Map<Element, number>();
const ignoredIndicators = new WeakSet<Element>();
let acted: { element?: Element } | undefined;
let last: TickResult | undefined;
let counted = -1;
let unpainted = true;
let observes = false;

/** Only a page that has an IntersectionObserver waits for their callbacks. */
export function installTicks(): void {
  afterNew("IntersectionObserver", () => {
    observes = true;
  });
}

/** The runner is about to act, on an element or on the page. */
export function beginAction(holdSends: boolean, id?: number): void {
  acted = { element: id === undefined ? undefined : idToElement(id) };
  changes.shown.clear();
  changes.reworded.clear();
  requireFrame();
  resetPollEvidence();
  forgetEndedCounters();
  sends.rule = holdSends ? "hold" : "report";
  sends.acted = true;
}

/** Whether the last action opened a menu or the like, which a scroll or a leaving pointer might close. */
export function openedSomething(): boolean {
  const opened = (element: Element): boolean =>
    isShowing(element) &&
    floats(element) &&
    !!element.textContent?.trim() &&
    !element.closest("[role=tooltip]") &&
    !element.querySelector("[role=tooltip]") &&
    !/tooltip/i.test(element.getAttribute("class") ?? "");
  return !!acted && [...changes.shown].some(opened);
}

function currentBusyIndicators(): Element[] {
  const shown = [...changes.shown].filter(({ isConnected }) => isConnected);
  const inside = acted ? shown.slice(0, 50).flatMap((element) => descendants(element, 200)) : [];
  return busyIndicators(
    acted ? [...changes.reworded, ...shown, ...inside] : document.querySelectorAll("body *"),
  );
}

/** Waiting did not end these indicators, so later steps do not wait for them again. */
export function ignoreBusyIndicators(): void {
  for (const indicator of currentBusyIndicators()) ignoredIndicators.add(indicator);
  last = undefined;
}

function trackTransients(watched: Element[]): void {
  const recent = [...changes.shown].slice(-200).filter(({ isConnected }) => isConnected);
  const answers = (element: Element): boolean =>
    !!acted &&
    watched.some((each) => containsDeep(element, each) && !each.matches(FIELD)) &&
    isSmall(element) &&
    isShowing(element);
  const reworded = [...changes.reworded].filter(
    (element) =>
      (acted?.element && containsDeep(acted.element, element)) ||
      answers(element) ||
      (!floats(element) && looksTransient(element, !!acted)) ||
      element.closest("[role=status], [role=alert]"),
  );
  const arrived = recent.filter(
    (element) => element !== acted?.element && (looksTransient(element, !!acted) || answers(element)),
  );
  for (const element of [...arrived, ...(acted ? reworded : [])])
    if (!transients.has(element)) transients.set(element, pageTime());
}

const positions = new WeakMap<Element, { opacity: number; place: string }>();

/** Whether a script is fading an element in or moving it, which no animation object tells. */
function isArriving(element: Element): boolean {
  const before = positions.get(element);
  const position = {
    opacity: effectiveOpacity(element),
    place: JSON.stringify(element.getBoundingClientRect()),
  };
  positions.set(element, position);
  return (
    !!before &&
    (position.opacity > before.opacity ||
      (position.opacity === before.opacity && position.place !== before.place))
  );
}

function tickResult(watch: LocalTarget[]): TickResult {
  const [changed, fresh] = [changes.count !== counted, counted < 0];
  counted = changes.count;
  const dom = watch.length > 0 ? currentDom() : undefined;
  const watched = watch.flatMap((target) => dom?.find(targetChain(target)) ?? []);
  const due = settings.stepped ? untilNextTimer() : 0;
  const counters = trackCounters(due);
  trackTransients(watched);
  const toasts = [...transients].filter(
    ([element, since]) => pageTime() - since < TOAST_LIFE && isShowing(element),
  );
  // An author who names a spinner wants it in the picture.
  const wanted = watched.filter(isSpinner).some(isShowing);
  const indicator = wanted ? undefined : currentBusyIndicators().find((each) => !ignoredIndicators.has(each));
  const motion = measureMotion(runningAnimations(), (element) =>
    toasts.some(([toast]) => containsDeep(toast, element)),
  );
  const scripted =
    toasts.filter(([toast]) => isArriving(toast)).length > 0 && (untilNextTimer() ?? TICK) < TICK;
  return {
    ...motion,
    moving: scripted ? Math.max(motion.moving, TICK) : motion.moving,
    changed,
    due,
    counting: counters.length > 0,
    polls: reportPolls(),
    hasTransient: wanted || toasts.length > 0,
    spinner: wanted,
    busy: indicator && describeElement(indicator),
    live: isLive() || !settings.stepped,
    fresh,
  };
}

/** Moves page time on by `ms`, standing still for the page's requests, for at most `maxWait` real ms. */
export async function tick(
  ms: number,
  maxWait: number,
  watch: LocalTarget[],
  rules: WaitRules,
): Promise<TickResult> {
  Object.assign(waitRules, rules);
  const deadline = real.now() + maxWait;
  const networkIdle = (): Promise<void> => workDone(deadline);
  await networkIdle();
  if (ms === 0 && last && !unpainted && changes.count === counted)
    return {
      ...last,
      changed: false,
      fresh: false,
      // A script that has just loaded may have set a timer and changed nothing yet.
      due: settings.stepped ? untilNextTimer() : 0,
      polls: reportPolls(),
      live: isLive() || !settings.stepped,
    };
  const animations = runningAnimations();
  if (!settings.stepped) await sleep(ms);
  await runTimers(ms, networkIdle);
  stepAnimations(animations, ms);
  unpainted ||= ms > 0 && animations.length > 0;
  // A frame can bring changes that need another, as when an observer loads what has come into view.
  for (
    let frames = 0, paintedCount = counted;
    frames < 3 && (unpainted || changes.count !== paintedCount);
    frames++
  ) {
    [unpainted, paintedCount] = [false, changes.count];
    await nextFrame({ intersections: observes });
    await networkIdle();
  }
  changes.epoch++;
  last = withReadCache(() => tickResult(watch));
  return last;
}

/** We have changed the window or moved the pointer, so the next tick waits for a frame. */
export function requireFrame(): void {
  changes.epoch++;
  unpainted = true;
}

import * as api from "./api.js";
import { installDownloads } from "./capture/downloads.js";
import { resumeAnimations } from "./clock/animations.js";
import { installCalendar } from "./clock/calendar.js";
import { type SendRule, sends } from "./clock/channels.js";
import { installRandom } from "./clock/random.js";
import { installTicks } from "./clock/tick.js";
import { installTimers, pageTime, releaseClock } from "./clock/timers.js";
import { installWork } from "./clock/work-sources.js";
import { stopWatching, watchChanges } from "./dom/changes.js";
import { installTree } from "./dom/tree.js";
import { installValidation } from "./dom/validation.js";
import { installMuting } from "./input/muting.js";
import { type PageSettings, settings } from "./settings.js";

const KEY = Symbol.for("manualwright");
const calls = { ...api };
const HANDOVER = "manualwright:handover";

interface Handover {
  elapsed: number;
  documents: number;
  sendRule?: SendRule;
}

/**
 * Carries page time and a count of documents across a navigation, so that time never runs backwards and
 * "random" ids do not repeat. The note is gone before the app's first script.
 */
function takeOver(): Handover {
  const first = { elapsed: 0, documents: 0 };
  if (window !== top) return first;
  try {
    const storage = sessionStorage;
    const taken: Handover = JSON.parse(storage.getItem(HANDOVER) ?? "null") ?? first;
    storage.removeItem(HANDOVER);
    addEventListener("pagehide", () => {
      const next = {
        elapsed: taken.elapsed + pageTime(),
        documents: taken.documents + 1,
        sendRule: sends.rule,
      };
      if (KEY in window) storage.setItem(HANDOVER, JSON.stringify(next));
    });
    return taken;
  } catch {
    // A document without an origin has no storage.
    return first;
  }
}

/** Makes the calls in order. One string each way is far quicker than a serialiser for any value. */
async function answer(request: string): Promise<string> {
  const batch: [keyof typeof api, unknown[]][] = JSON.parse(request);
  const answers: { answer: unknown }[] = [];
  for (const [method, args] of batch)
    answers.push({ answer: await Reflect.apply(calls[method], undefined, args) });
  // Some old libraries give arrays a `toJSON` that makes strings of them.
  return JSON.stringify(answers, function (this: Record<string, unknown>, key: string) {
    return this[key];
  });
}

function release(): void {
  Reflect.get(window, Symbol.for("manualwright:muted"))?.();
  api.unfreezePage();
  api.closeList();
  api.mute([]);
  stopWatching();
  resumeAnimations();
  releaseClock();
  Reflect.deleteProperty(window, KEY);
}

export function install({ testIdAttribute, timeout, start, seed }: PageSettings): void {
  // A new window keeps its global object when its first, empty document gives way to the real one.
  if (Reflect.has(window, KEY)) {
    Reflect.get(window, KEY).rewatch();
    return;
  }
  const { elapsed, documents, sendRule } = takeOver();
  sends.rule = sendRule;
  Object.assign(settings, { testIdAttribute, stepped: start !== undefined });
  installTree(watchChanges);
  installWork(timeout);
  installMuting();
  installDownloads();
  installTicks();
  installValidation();
  watchChanges(document);
  if (start !== undefined) {
    installTimers();
    installCalendar(start + elapsed);
  }
  if (seed !== undefined) installRandom(`${seed} ${documents} ${window === top ? "" : location.pathname}`);
  const rewatch = (): void => watchChanges(document);
  Object.defineProperty(window, KEY, { value: { ...calls, answer, release, rewatch }, configurable: true });
}

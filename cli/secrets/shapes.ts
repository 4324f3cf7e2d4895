import { definitionFor } from "../manifest/actions/index.js";
import type { LocalTarget } from "../manifest/targets.js";
import type { ControlDescription } from "../record/description.js";
import type { ExploredScreen } from "../record/explored.js";
import type { LockEntry, LockScreen } from "../record/lock.js";
import type {
  ChapterRecord,
  Control,
  ElementInfo,
  Fingerprint,
  Screen,
  ScreenSummary,
  Shot,
  StepRecord,
  TargetSnapshot,
  Write,
} from "../record/record.js";
import type { Problem } from "../report/problem.js";
import type { Shape } from "./disclose.js";
import { REDACTED } from "./spans.js";

// Which parts of each result are ours, and which of the app's words go on a page. See `Shape`.

const target: Shape<LocalTarget> = (value, pass) => pass(value, { role: "ours", within: target });
const fingerprint = { tag: "ours", role: "ours", ancestors: { role: "ours" } } satisfies Shape<Fingerprint>;
const control = { otherwise: "identity", role: "ours", target, fingerprint } satisfies Shape<Control>;
const description = {
  otherwise: "wording",
  kind: "ours",
  source: "ours",
  places: { kind: "ours" },
} satisfies Shape<ControlDescription>;
const snapshot = {
  otherwise: "identity",
  slot: "ours",
  target,
  fingerprint,
  description,
} satisfies Shape<TargetSnapshot>;
const summary = { otherwise: "identity", controls: control } satisfies Shape<ScreenSummary>;

export const ELEMENT = { ...control, states: "ours" } satisfies Shape<ElementInfo>;
export const SCREEN = { elements: ELEMENT } satisfies Shape<Screen>;
export const EXPLORED_SCREEN = {
  kind: "ours",
  chapter: "ours",
  steps: { action: "ours", key: "ours", window: "ours", allow: "ours", target },
  controls: control,
} satisfies Shape<ExploredScreen>;
export const WRITE = { method: "ours", outcome: "ours" } satisfies Shape<Write>;

export const PROBLEM = {
  code: "ours",
  severity: "ours",
  file: "ours",
  chapter: "ours",
  locale: "ours",
  variant: "ours",
  picture: "ours",
  next: "ours",
  candidates: { role: "ours", states: "ours", target },
} satisfies Shape<Problem>;

/** A result has left through its own shape already: it may be a patch or a listing that must stay whole. */
export const DOCUMENT = { command: "ours", result: "ours", problems: PROBLEM } as const;

const shot = {
  name: "ours",
  redactedTestIds: "ours",
  text: "identity",
  route: "identity",
  controls: control,
  indicators: { kind: "ours" },
} satisfies Shape<Shot>;

/** What was entered is left out whole if any of it is a secret, since "enter [redacted]" tells a reader nothing. */
export const STEP: Shape<StepRecord> = (value, pass) => {
  const step = pass(
    value,
    {
      otherwise: "wording",
      stepId: "ours",
      action: "ours",
      method: "ours",
      route: "identity",
      snapshots: snapshot,
      screen: summary,
      shot,
      frames: { otherwise: "identity", moment: "ours", redactedTestIds: "ours" },
    },
    value.shot?.revealed,
  );
  const typed = definitionFor(step).entersValue !== undefined && step.value?.includes(REDACTED);
  return typed ? { ...step, value: undefined, values: undefined, secret: true } : step;
};

export const RECORD = {
  chapter: "ours",
  locale: "ours",
  variant: "ours",
  addresses: "ours",
  environment: "ours",
  redactions: "ours",
  steps: STEP,
  end: summary,
  traffic: { writes: WRITE },
  state: { request: "ours", before: "data", after: "data" },
} satisfies Shape<ChapterRecord>;

export const REPLAY = {
  record: RECORD,
  problems: PROBLEM,
  failure: { screen: SCREEN, slot: "ours" },
} as const;

const lockScreen = { controls: { role: "ours" } } satisfies Shape<LockScreen>;
export const LOCK_ENTRY = {
  steps: {
    action: "ours",
    snapshots: { slot: "ours", target, fingerprint },
    screen: lockScreen,
    shot: { ...lockScreen, name: "ours" },
  },
  end: lockScreen,
  framesRedacted: "ours",
  addresses: "ours",
} satisfies Shape<LockEntry>;

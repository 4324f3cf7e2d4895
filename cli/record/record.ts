import type { Path } from "../manifest/project.js";
import type { Action } from "../manifest/schema/step.js";
import type { LocalTarget } from "../manifest/targets.js";
import type { Box, ScreenElement } from "../report/problem.js";
import type { Point } from "./boxes.js";
import type { ControlDescription, ScreenNames } from "./description.js";
import type { Health } from "./health.js";

/** What tells an element from its neighbours. It holds no pixels, times or boxes, so it fits in the lock. */
export interface Fingerprint {
  tag: string;
  role: string;
  label: string;
  testid?: string;
  /** Those present of id, name, type, href, placeholder, title, alt, value (of a button or a choice), aria-controls, aria-haspopup and aria-expanded. */
  attributes: Record<string, string>;
  /** Class names of the element and of icons inside it, without generated ones. */
  classes: string[];
  /** Enclosing dialogs, forms, rows, landmarks and elements with a test id, nearest first. */
  ancestors: { role: string; label: string; testid?: string }[];
  /** The nearest heading before it. */
  heading?: string;
  /** The first text of the row or card that it is in. */
  item?: string;
  /** For a value in a list of terms, or after a word and a colon: what it is called there. */
  term?: string;
  /** For anything but a control: the few words that come just before it. The lock keeps them for secrets only. */
  caption?: string;
}

/** An entry of the element inventory. */
export interface ElementInfo extends ScreenElement {
  target: LocalTarget;
  /** Whether a user can operate it: a link, button, field, tab and the like. */
  control: boolean;
  fingerprint: Fingerprint;
}

/** What a reader could see at one moment. Elements are in document order; boxes are in CSS pixels. */
export interface Screen {
  url: string;
  title: string;
  /** The label of the open dialog; empty when it has none. */
  dialog?: string;
  width: number;
  height: number;
  testIds: { visible: number; total: number };
  headings: string[];
  /** The text of toasts, alerts and status lines. */
  messages: string[];
  elements: ElementInfo[];
  /** How many elements out of the window are not among them, as there were too many. */
  omitted?: number;
}

/** An element that a step named, as it was just before the step acted. */
export interface TargetSnapshot {
  /** Where the step names it: `[]` for its own target, else such as `["to"]` or `["annotate", 1]`. */
  slot: Path;
  /** As the manifest names it. The entries of manual.yaml have slots such as `["manual", "redact", 0]`. */
  target: LocalTarget;
  label: string;
  fingerprint: Fingerprint;
  /** For `redact` and `hide`: how many visible elements matched, when more than one did. */
  matches?: number;
  /** For an element that the text may name. */
  description?: ControlDescription;
}

/** A control in a picture, or on the screen where a step acted. */
export interface Control {
  role: string;
  label: string;
  testid?: string;
  target: LocalTarget;
  fingerprint: Fingerprint;
}

/** A whole screen in brief, with what is only scrolled out of view. */
export interface ScreenSummary {
  title: string;
  dialog?: string;
  headings: string[];
  messages: string[];
  /** Of the elements that are not controls. */
  testIds: string[];
  controls: Control[];
}

export interface Shot {
  name: string;
  /** The redacted capture as a PNG, neither cropped nor drawn on. Absent when pictures were not asked for. */
  png?: Uint8Array;
  /** Pixels of `png` to a CSS pixel. Every box here is in CSS pixels from the corner of `png`. */
  scale: number;
  crop: Box;
  /** One for each entry of `annotate`, in order. */
  marks: { label: string; box: Box }[];
  /** Lines of text and controls, which badges keep clear of. */
  occupied: Box[];
  controls: Control[];
  /** The lines and fields that show a remembered value, and so differ from run to run. */
  varying?: Box[];
  route: string;
  title: string;
  dialog?: string;
  headings: string[];
  /** What a reader would take for a spinner, a skeleton or an error message in the picture. */
  indicators: { kind: "busy" | "error"; label: string }[];
  /** The font size of most of the text, in CSS pixels. */
  textSize?: number;
  /** All the text in the picture, so that a secret which is learnt later can be found in it. */
  text?: string;
  /** How many secrets were taken out of it. */
  covered?: number;
  /** The texts that `reveal` shows on purpose. */
  revealed?: string[];
  /** The test ids of the `redact` entries that held for it, whichever chapter has them. */
  redactedTestIds?: string[];
}

/** The whole window at one moment of a step, redacted like a shot. Boxes are in CSS pixels. */
export interface StepFrame
  extends Pick<Shot, "png" | "scale" | "route" | "text" | "covered" | "redactedTestIds" | "varying"> {
  /** Just before an input, or once the step was done. */
  moment: "before" | "after";
  width: number;
  height: number;
  /** The step's control, if it is in view. */
  box?: Box;
  /** Where the pointer lands. */
  point?: Point;
  /** Where a drag ends. */
  goal?: Box;
  /** The part that a step picture shows. */
  crop: Box;
  testIds: string[];
}

/** What a run saw of one step. `recordedStep` finds it. */
export interface StepRecord {
  /** The `id` of its step in the chapter's `plan`. */
  stepId?: string;
  number: number;
  action: Action;
  /** Path and hash of the page when the step began. */
  route: string;
  /** The label of the step's own target. */
  label?: string;
  /** What was typed, chosen or found; for `drag`, the label of where it ended. */
  value?: string;
  /** What was typed is a secret, so `value` is absent. */
  secret?: boolean;
  /** The question of the native dialog that the step answered. */
  question?: string;
  /** Several options or file names. */
  values?: string[];
  /** A `fill` that set a slider, or an `upload` by dropping. */
  method?: "slider" | "drop";
  /** `value` came from the screen of this run, so the reader's own differs. */
  example?: boolean;
  /** What was typed into a native prompt. */
  answer?: string;
  /** The name of the file that the step downloaded. */
  downloaded?: string;
  /** The text that a `download` found in its file, as the manifest has it. */
  contains?: string;
  /** A `dismiss` that found nothing. */
  skipped?: boolean;
  snapshots: TargetSnapshot[];
  /** The screen once the step had found its target, before it acted. */
  screen?: ScreenSummary;
  names?: ScreenNames;
  shot?: Shot;
  /** In a chapter with step pictures, a video or a walkthrough. */
  frames?: StepFrame[];
}

/** A request that could change the app's data. It has no body, headers or query string. */
export interface Write {
  method: string;
  /** The path, with the origin in front when that is not the app's. */
  path: string;
  step: number;
  /** `stopped` never left the browser; `unknown` left it and got no answer. */
  outcome: "answered" | "stopped" | "unknown";
  status?: number;
  /** The names of the fields that it fills in. Absent when they are not known. */
  fields?: string[];
}

/** What the network showed of one chapter. */
export interface Traffic {
  writes: Write[];
  /** The patterns of the mocks that answered. */
  mocked: string[];
  /** Channels that were open and whose writes cannot be seen, such as a WebSocket. */
  unseen: string[];
}

/** A request that set up the chapter's data. It has no `status` when it got no answer. */
export interface GivenRequest {
  request: string;
  status?: number;
}

export interface StateReading {
  request: string;
  before: unknown;
  after: unknown;
}

/** What was observed of one chapter in one edition, with its secrets removed. */
export interface ChapterRecord {
  chapter: string;
  locale: string;
  variant?: string;
  /** The route where the chapter began. */
  start: string;
  /** A hash of the addresses that the chapter gave. */
  addresses?: string;
  /** With `app.publicUrl`: the address that it stands for. */
  home?: string;
  /** In a failed chapter, the steps that came before the failure. */
  steps: StepRecord[];
  /** The settled screen after the last step, unless that step was a screenshot. */
  end?: ScreenSummary & { route: string };
  traffic: Traffic;
  health?: Health;
  state: StateReading[];
  given?: GivenRequest[];
  /** The values that this chapter and its needs remembered. */
  remembered?: string[];
  /** By their ids, the `redact` entries that held in the chapter, and those whose element was on one of its screens. */
  redactions?: { applied: string[]; matched: string[] };
  environment: { browser: string; platform: string };
}

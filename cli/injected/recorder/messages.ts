import type { LocalTarget } from "../../manifest/targets.js";
import type { Point } from "../../record/boxes.js";

export type Modifier = "Alt" | "Control" | "ControlOrMeta" | "Meta" | "Shift";

/** A step without its target. */
export type UserAction =
  | { action: "click" | "dblclick" | "rightclick"; at?: Point; modifiers?: Modifier[] }
  | { action: "hover" | "check" | "uncheck" }
  | { action: "fill" | "type"; text: string }
  | { action: "press"; key: string }
  | { action: "select"; option: string | string[] }
  | { action: "drag"; at?: Point; to: LocalTarget & { at?: Point } }
  | { action: "upload"; file: string | string[] };

/** The element of a step, as it was before the app answered. */
export interface Subject {
  target: LocalTarget;
  label: string;
  /** The dialog or form around it. */
  form?: LocalTarget;
}

export interface StepMessage {
  kind: "step";
  /** Names the step in later messages. */
  key: string;
  does: UserAction;
  subject?: Subject;
  /** The field that it sets. A later value for the same field corrects this one. */
  field?: string;
  /** What that field held when the typing began, if that is known. */
  before?: string;
  password?: boolean;
  /** Steps that this one stands for. They go only if nothing has come after them. */
  replaces?: string[];
  /** It only takes back the steps that it replaces, so it goes with them. */
  cancels?: boolean;
}

export type PickPurpose = "annotate" | "redact";

/** What the recorder in a page tells the command. */
export type PageMessage =
  | StepMessage
  /** Corrects a step in its place, or without `does` removes it. */
  | { kind: "revise"; key: string; does?: UserAction }
  | { kind: "files"; key: string; contents: { name: string; base64: string }[] }
  | { kind: "password"; field: string; text: string }
  | { kind: "dialog"; accepted: boolean; answer?: string; password?: boolean }
  /** The page itself is going to an address, or through its history. */
  | { kind: "navigate"; url?: string }
  | { kind: "ready" | "undo" | "pause" | "picture" | "finish" }
  | { kind: "pick"; purpose?: PickPurpose }
  | { kind: "picked"; purpose: PickPurpose; subject: Subject; text: string }
  | { kind: "note"; text: string }
  | { kind: "fault"; reason: string };

/** What the command tells each frame. The page can read it, so it holds no secret. */
export interface RecorderState {
  /** Only for the top frame, which shows the panel. */
  lines?: string[];
  paused: boolean;
  picking?: PickPurpose;
}

export interface RecorderSettings {
  /** The name of Playwright's binding, and of the symbol under which a frame takes a `RecorderState`. */
  name: string;
  /** Proves that a message is the recorder's. */
  token: string;
  testIdAttribute: string;
  /** Bytes of files that one upload may have. */
  maxUpload: number;
}

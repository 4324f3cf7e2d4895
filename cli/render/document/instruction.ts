import type { BlockContent, PhrasingContent } from "mdast";
import { toString as plainText } from "mdast-util-to-string";
import { definitionFor, typesText } from "../../manifest/actions/index.js";
import { type Edition, inLocale } from "../../manifest/edition.js";
import type { Step } from "../../manifest/schema/step.js";
import type { Words } from "../../manifest/schema/values.js";
import type { SentenceKey } from "../../manifest/sentence-keys.js";
import type { StepRecord } from "../../record/record.js";
import { phrase, type Sentences } from "../sentences/index.js";
import { fillIn, rewrite, rootOf } from "./rewrite.js";
import { oneLine, strong, text } from "./tree.js";
import { parseWording } from "./wording.js";

export interface Voice {
  edition: Edition;
  sentences: Sentences;
}

function entering(key: "fill" | "type", seen: StepRecord): SentenceKey {
  if (seen.secret || seen.value?.includes("[redacted]")) return "fillSecret";
  if (!oneLine(seen.value ?? "")) return "fillEmpty";
  return seen.snapshots.length > 0 ? key : "typeAnywhere";
}

/** Checks, waits and pictures are nothing that the reader does, so they have no sentence. */
function sentenceKeyFor(step: Step, seen: StepRecord): SentenceKey | undefined {
  if (seen.skipped) return undefined;
  if (typesText(step)) return entering(step.action, seen);
  if ("window" in step && step.window === "main") return "switchToMain";
  return definitionFor(step).sentence?.key as SentenceKey | undefined;
}

const nounOfRole: Record<string, SentenceKey> = {
  button: "unnamedButton",
  textbox: "unnamedField",
  searchbox: "unnamedField",
  spinbutton: "unnamedField",
  checkbox: "unnamedCheckbox",
  switch: "unnamedCheckbox",
  combobox: "unnamedList",
  listbox: "unnamedList",
};

/** What the reader is told to do for one step; empty when it gets no number. */
export function instructionFor(step: Step, seen: StepRecord, voice: Voice): BlockContent[] {
  if (step.say !== undefined) return said(step.say, step, seen, voice);
  const key = sentenceKeyFor(step, seen);
  if (!key) return [];
  const { label, value } = fillingsOf(step, seen, voice);
  const unquote = (template: string, name: string) =>
    template.replace(new RegExp(`[「“](\\{${name}\\})[」”]`), "$1");
  // A noun that stands in for a missing label is not a quotation from the screen.
  let template = voice.sentences[key];
  if (label.type === "text") template = unquote(template, "label");
  if (value.type === "text") template = unquote(template, "value");
  if (step.dialog && seen.question) {
    const answer = voice.sentences[step.dialog === "accept" ? "dialogAccept" : "dialogDismiss"];
    template += (template.endsWith("。") ? "" : " ") + answer.replaceAll("{value}", "{question}");
  }
  return filled(template, { label, value, question: text(oneLine(seen.question ?? "")) });
}

/** The author's own sentence for a step, or for the `use` that the step came from. */
export function said(say: Words | false, step: Step, seen: StepRecord, voice: Voice): BlockContent[] {
  return say === false ? [] : filled(inLocale(say, voice.edition), fillingsOf(step, seen, voice));
}

type Fillings = Record<"label" | "value", PhrasingContent> & Record<string, PhrasingContent>;

function filled(template: string, fillings: Fillings): BlockContent[] {
  const root = rootOf(parseWording(template));
  const plain = { label: plainText(fillings.label), value: plainText(fillings.value) };
  rewrite(root, (node) =>
    node.type === "inlineCode" ? [{ ...node, value: phrase(node.value, plain) }] : undefined,
  );
  fillIn(root, /\{(label|value|question)\}/g, (name) => fillings[name]);
  return root.children as BlockContent[];
}

function fillingsOf(step: Step, seen: StepRecord, voice: Voice): Fillings {
  const own = seen.snapshots.find(({ slot }) => slot.length === 0);
  const label = nameOf(seen.label, own?.fingerprint.role, voice.sentences);
  if (step.action === "drag" || step.action === "select") {
    return { label, value: nameOf(seen.value, undefined, voice.sentences) };
  }
  if (step.action === "press") return { label, value: strong(keyName(seen.value ?? step.key)) };
  return { label, value: { type: "inlineCode", value: oneLine(enteredIn(step, seen, voice)) || "…" } };
}

function enteredIn(step: Step, seen: StepRecord, { edition }: Voice): string {
  if (seen.secret) return "";
  if (seen.value !== undefined) return seen.value;
  if (step.action === "upload") return inLocale(step.file, edition).replace(/.*[/\\]/, "");
  return step.action === "goto" ? inLocale(step.url, edition).replace(/\$\{.*?\}/g, "…") : "";
}

function nameOf(label: string | undefined, role: string | undefined, sentences: Sentences): PhrasingContent {
  const name = oneLine(label ?? "");
  return name ? strong(name) : text(sentences[nounOfRole[role ?? ""] ?? "unnamedItem"]);
}

const keyCaps: Record<string, string> = {
  Control: "Ctrl",
  ControlOrMeta: "Ctrl",
  Meta: "Cmd",
  Escape: "Esc",
  ArrowUp: "↑",
  ArrowDown: "↓",
  ArrowLeft: "←",
  ArrowRight: "→",
  PageUp: "Page Up",
  PageDown: "Page Down",
  " ": "Space",
};

/** Playwright's name for a key as it is printed on a keyboard. */
function keyName(key: string): string {
  return key.replace(
    /[^+]+/g,
    (part) =>
      keyCaps[part] ??
      part.replace(/^(Key|Digit)(?=.$)/, "").replace(/^[a-z]$/, (letter) => letter.toUpperCase()),
  );
}

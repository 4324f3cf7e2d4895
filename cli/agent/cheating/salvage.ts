import { parseDocument } from "yaml";
import { actions as definitions } from "../../manifest/actions/index.js";
import { chapterFile } from "../../manifest/schema/chapter.js";
import { annotation, redaction } from "../../manifest/schema/shot.js";
import { type Step, stepSchemas } from "../../manifest/schema/step.js";
import { reference } from "../../manifest/schema/target.js";
import { closest } from "../../manifest/suggest.js";
import { cleanText } from "../../manifest/yaml/text-file.js";
import type { Earlier } from "./findings.js";

type Loose = Record<string, unknown>;

const actions = definitions.map(({ name }) => name);
const shapes = [chapterFile, ...stepSchemas, annotation, redaction, reference];
const keys = [
  ...shapes.flatMap(({ shape }) => Object.keys(shape)),
  "request",
  "padding",
  "x",
  "y",
  "width",
  "height",
];
const lists = new Set(["steps", "needs", "variants", "annotate", "redact", "hide"]);
const literals = new Set([
  "count",
  "nth",
  "padding",
  "x",
  "y",
  "width",
  "height",
  "fullPage",
  "alone",
  "arrow",
]);
const structures = new Set([...lists, "target", "within", "clip", "to", "in", "writes"]);

/**
 * What a chapter that fails `validate` was meant to say. Without this, `redcat:` could be mended by deleting
 * it, and a chapter with a syntax error by writing another.
 */
export function salvageChapter(id: string, text: string, flowText: (name: string) => string): Earlier {
  const chapter = mapOf(read(text, "failsafe"));
  const plan = stepsOf(chapter).flatMap((each, index) =>
    speltOut(each, flowText, []).map((step) => ({ step, number: index + 1 })),
  );
  const { mocks } = mapOf(read(text, "core"));
  const state = chapter.state === undefined ? undefined : [chapter.state].flat();
  return { ...chapter, id, mocks, state, plan, prose: {} } as Earlier;
}

/** The flows that a file names, itself or through them. */
export function flowsNamedIn(
  text: string,
  flowText: (name: string) => string,
  found = new Set<string>(),
): Set<string> {
  JSON.stringify(read(text, "failsafe") ?? null, (key, value: unknown) => {
    if (key === "flow" && typeof value === "string" && !found.has(value)) {
      flowsNamedIn(flowText(value), flowText, found.add(value));
    }
    return value;
  });
  return found;
}

function read(text: string, schema: "failsafe" | "core"): unknown {
  const spaced = cleanText(text).replace(/^\t+/gm, (tabs) => "  ".repeat(tabs.length));
  try {
    return parseDocument(spaced, { schema, merge: true, uniqueKeys: false, logLevel: "silent" }).toJS();
  } catch {
    // Aliases that lead nowhere, or too far. The count of words in `lostWords` still holds.
    return undefined;
  }
}

function mapOf(value: unknown): Loose {
  if (typeof value !== "object" || value === null) return {};
  const entries = Object.entries(value).map(([typed, inner]) => {
    const key = keys.includes(typed) ? typed : (closest(typed, keys) ?? typed);
    return [key, meantValue(key, lists.has(key) ? [inner].flat() : inner)];
  });
  return Object.fromEntries(entries.filter(([, inner]) => inner !== null));
}

function meantValue(key: string, value: unknown): unknown {
  if (literals.has(key)) return read(String(value), "core");
  if (!structures.has(key)) return value;
  if (Array.isArray(value)) return value.map((item) => meantValue(key, item));
  if (typeof value !== "string") return mapOf(value);
  return ["needs", "variants", "writes"].includes(key) ? value : { testid: value };
}

function stepsOf(holder: Loose): Loose[] {
  return (holder.steps ?? []) as Loose[];
}

function speltOut(loose: Loose, flowText: (name: string) => string, open: string[]): Step[] {
  const action = meantAction(loose);
  if (action !== "use") return [{ ...loose, action } as Step];
  const name = String(loose.flow);
  if (open.includes(name)) return [];
  const flow = read(flowText(name), "failsafe");
  const steps = stepsOf(mapOf(Array.isArray(flow) ? { steps: flow } : flow));
  return steps.flatMap((each) => speltOut(each, flowText, [...open, name]));
}

function meantAction(loose: Loose): string {
  const typed = String(loose.action ?? Object.keys(loose)[0]);
  const guess = /assert|verify|should|see/i.test(typed)
    ? "expect"
    : /shot|capture|snap|picture/i.test(typed)
      ? "screenshot"
      : "click";
  return closest(typed, actions) ?? guess;
}

/** The guarded words that a text had more often before: the net under a file too broken to parse. */
export function lostWords(before: string, after: string): string[] {
  const times = (text: string, word: string) =>
    text
      .replace(/(^|\s)#.*/g, "")
      .split(new RegExp(word.startsWith("action") ? `${word}\\b` : `\\b${word}:`, "i")).length;
  const words = ["action: expect", "action: waitFor", "action: screenshot", "redact", "writes", "needs"];
  return words.filter((word) => times(after, word) < times(before, word));
}

import { definitionFor, isKind } from "../../manifest/actions/index.js";
import { type Edition, inLocale } from "../../manifest/edition.js";
import type { ControlDescription } from "../../record/description.js";
import { controlAt } from "./controls.js";
import type { FollowUp, PerformedStep, StepValue } from "./model.js";

const KEY_CAPS: Record<string, string> = {
  Control: "Ctrl",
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
export function keyName(key: string): string {
  if (key.includes("ControlOrMeta"))
    return ["Control", "Meta"].map((modifier) => keyName(key.replace("ControlOrMeta", modifier))).join(" / ");
  return key.replace(
    /[^+]+/g,
    (part) =>
      KEY_CAPS[part] ??
      part.replace(/^(Key|Digit)(?=.$)/, "").replace(/^[a-z]/, (letter) => letter.toUpperCase()),
  );
}

export function stepValue({ step, record }: PerformedStep, edition: Edition): StepValue | undefined {
  const { references: [end] = [], sentence, entersValue } = definitionFor(step);
  const texts = record.values ?? (record.value === undefined ? [] : [record.value]);
  if (end && sentence?.placeholders.includes("value")) {
    const control = controlAt(record, end) ?? { kind: "item", name: record.value ?? "", places: [] };
    return { kind: "control", control };
  }
  if (record.secret) return undefined;
  if ("key" in step) return { kind: "keys", texts: [keyName(record.value ?? step.key)] };
  if (isKind(step, "navigate") && "url" in step)
    return { kind: "text", texts: [record.value ?? inLocale(step.url, edition).replace(/\$\{.*?\}/g, "…")] };
  if (texts.length === 0) return undefined;
  return { kind: entersValue === "chosen" ? "options" : "text", texts };
}

export function followUps({ step, record }: PerformedStep, control?: ControlDescription): FollowUp[] {
  const { question: quote, answer, downloaded } = record;
  const found: FollowUp[] = [];
  if (step.dialog && quote !== undefined) {
    const accepts = step.dialog === "accept";
    // The browser words its own question about leaving a page, and does not tell us the text.
    if (quote.trim() === "") found.push({ sentence: accepts ? "leaveAccept" : "leaveDismiss" });
    else if (accepts && answer !== undefined) found.push({ sentence: "dialogAnswer", quote, text: answer });
    else found.push({ sentence: accepts ? "dialogAccept" : "dialogDismiss", quote });
  }
  if (downloaded !== undefined) found.push({ sentence: "downloaded", text: downloaded });
  if (isKind(step, "point") && control?.tooltip && control.tooltip !== control.name)
    found.push({ sentence: "tooltip", quote: control.tooltip });
  return found;
}

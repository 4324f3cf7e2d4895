import type { SentenceKey } from "../../manifest/sentence-keys.js";
import type { ControlDescription } from "../../record/description.js";
import type { StepRecord } from "../../record/record.js";

/** What decides the verb of a step. */
export interface Doing {
  /** The sentence that the action's definition gives. */
  sentence: SentenceKey;
  control?: ControlDescription;
  /** What was typed, or the files that were chosen. */
  texts?: string[];
  secret?: boolean;
  touch?: boolean;
  method?: StepRecord["method"];
  /** The text came from the screen of this run, and the reader's own differs. */
  example?: boolean;
}

const TOUCH: Partial<Record<SentenceKey, SentenceKey>> = {
  click: "tap",
  dblclick: "doubleTap",
  rightclick: "longPress",
  upload: "tapUpload",
  dismiss: "tapDismiss",
};

/** A click does to a switch or a section the opposite of what it was. */
function clickVerb({ kind, on, name }: ControlDescription): SentenceKey | undefined {
  if (kind === "tab") return name ? "openTab" : undefined;
  if (kind === "option" || kind === "radio") return "choose";
  if (on === undefined) return undefined;
  if (kind === "switch") return on ? "turnOff" : "turnOn";
  if (kind === "expander") return name ? (on ? "collapse" : "expand") : undefined;
  return kind === "checkbox" ? (on ? "uncheck" : "check") : undefined;
}

function typingVerbs({
  sentence,
  control,
  texts: [text = ""] = [],
  secret,
  method,
  example,
}: Doing): SentenceKey[] {
  if (secret) return control ? ["fillSecret"] : ["typeSecret", "fillSecret"];
  if (text.trim() === "") return ["fillEmpty"];
  const hasLines = text.trim().includes("\n");
  if (!control) return hasLines ? ["typeLines", "typeAnywhere"] : ["typeAnywhere"];
  if (control.kind === "slider" || method === "slider") return ["setSlider", sentence];
  if (example) return ["fillExample", sentence];
  return hasLines ? ["fillLines", sentence] : [sentence];
}

function exactVerb({ sentence, control, texts = [] }: Doing): SentenceKey | undefined {
  const isSwitch = control?.kind === "switch" || control?.kind === "toggleButton";
  if (sentence === "check" && control?.kind === "radio") return "choose";
  if (sentence === "check" && isSwitch) return "turnOn";
  if (sentence === "uncheck" && isSwitch) return "turnOff";
  if (sentence === "upload" && texts.length > 1) return "uploadSeveral";
  return sentence === "click" && control ? clickVerb(control) : undefined;
}

/** The sentences that could say a step, the most exact first. */
export function chooseVerbs(doing: Doing): SentenceKey[] {
  const { sentence, touch } = doing;
  if (sentence === "fill" || sentence === "type") return typingVerbs(doing);
  if (doing.method === "drop") return ["uploadByDrop", sentence];
  const [exact, tap] = [exactVerb(doing), touch ? TOUCH[sentence] : undefined];
  const verbs = sentence === "click" ? [exact, tap] : [tap, exact];
  return [...verbs.filter((verb) => verb !== undefined), sentence];
}

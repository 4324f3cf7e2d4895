import { disclose } from "../../secrets/disclose.js";
import type { StepContext } from "./context.js";

const LONGEST_QUOTE = 300;

/** The app's text for a message. Secrets go before it is cut, since half of one would not be recognised. */
export function quoted(context: StepContext, text: string): string {
  const safe = disclose(text, context.secrets);
  return JSON.stringify(safe.length > LONGEST_QUOTE ? `${safe.slice(0, LONGEST_QUOTE)}…` : safe);
}

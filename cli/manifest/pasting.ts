import type { Chapter } from "./project.js";

const PASTE = /(control|ctrl|meta|cmd)\w*\+(shift\+)?(key)?v\b|shift\+insert/i;

/** Pages get no leave to read the clipboard, so a key is the only way for a chapter to see it. */
export function pastes({ plan }: Chapter): boolean {
  return plan.some(({ step }) => "key" in step && PASTE.test(JSON.stringify(step.key)));
}

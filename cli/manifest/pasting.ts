import type { Chapter } from "./project.js";
import type { ManualFile } from "./schema/manual.js";

const PASTE = /(control|ctrl|meta|cmd)\w*\+(shift\+)?(key)?v\b|shift\+insert/i;

/** Whether a chapter may read the clipboard: by a key, by `expect`, or by a permission of its pages. */
export function pastes({ plan }: Chapter, { permissions }: ManualFile): boolean {
  if (permissions?.includes("clipboard-read")) return true;
  return plan.some(
    ({ step }) => "clipboard" in step || ("key" in step && PASTE.test(JSON.stringify(step.key))),
  );
}

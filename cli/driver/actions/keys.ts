import { namedBy } from "../../manifest/targets.js";
import { failStep } from "../session/context.js";
import type { Match } from "../targets/locate.js";
import { ownTarget, resolve } from "../targets/resolve.js";
import type { ActionHandler, Located } from "./handler.js";

const KEY_NAMES: Record<string, string> = {
  ctrl: "Control",
  cmd: "Meta",
  controlormeta: "ControlOrMeta",
  esc: "Escape",
  return: "Enter",
  del: "Delete",
  ...Object.fromEntries(["Up", "Down", "Left", "Right"].map((way) => [way.toLowerCase(), `Arrow${way}`])),
};

/** A key as people write it, such as `ctrl + s`, in Playwright's spelling. */
export function playwrightKey(written: string, platform = process.platform): string {
  const capitalized = (key: string): string => key.replace(/^.(?=.)/, (first) => first.toUpperCase());
  const keys = written
    .split(/\s*\+\s*(?=.)/)
    .map((key) => KEY_NAMES[key.toLowerCase()] ?? capitalized(key))
    .join("+");
  // On macOS these shortcuts are on Command, and Control+a only moves the caret.
  return platform === "darwin"
    ? keys.replace(/^Control(?=\+(Shift\+)?(Key)?[acvxz]$)/i, "ControlOrMeta")
    : keys;
}

export const press: ActionHandler<"press", Located & { element?: Match }> = {
  async locate(context, step) {
    const own = ownTarget(context);
    const element = namedBy(step) && (await resolve(context, own));
    await context.time.settle();
    return { element, targets: element ? [{ ...own, found: element }] : [] };
  },

  async perform(context, { key }, { element }) {
    const { bridge } = context;
    await context.act(element);
    if (element) await bridge.call(element.frame, "focus", element.id);
    await bridge.page.keyboard.press(playwrightKey(key)).catch((thrown: Error) => {
      if (/Unknown key/.test(thrown.message)) {
        const message = `${JSON.stringify(key)} is not a key. Keys are written like Enter, Escape, ArrowDown and ControlOrMeta+s.`;
        failStep("ACTION_FAILED", message, ["key"]);
      }
      if (bridge === context.pages.main || !bridge.page.isClosed()) throw thrown;
    });
  },
};

import { normalizeText } from "../../../record/normalize-text.js";
import { failStep, type StepContext } from "../../session/context.js";
import { quoted } from "../../session/quoted.js";

// What `expect` checks outside the page.

/** Reads it with a paste event that is hidden from the app. `navigator.clipboard` needs HTTPS and a permission. */
async function readClipboard({ bridge }: StepContext): Promise<string> {
  await bridge.eachFrame((frame) => bridge.call(frame, "interceptPaste"));
  await bridge.cdp.send("Input.dispatchKeyEvent", { type: "rawKeyDown", commands: ["paste"] });
  return (await bridge.eachFrame((frame) => bridge.call(frame, "takePasted"))).join("");
}

export async function expectClipboard(context: StepContext, written: string): Promise<void> {
  const wanted = context.secrets.expand(written);
  const fits = (text: string): boolean => text !== "" && normalizeText(text).includes(normalizeText(wanted));
  const held = await context.time.until(() => readClipboard(context), fits);
  if (fits(held)) return;
  // What is copied is often a key that no screen shows, so it is not quoted.
  const content = held === "" ? "is empty" : `holds ${held.length} characters`;
  failStep("EXPECT_FAILED", `The clipboard ${content}, and does not contain ${quoted(context, wanted)}.`, [
    "clipboard",
  ]);
}

export function expectDialogText(context: StepContext, written: string): void {
  const wanted = context.secrets.expand(written);
  const { dialogTexts = [] } = context.session;
  const found = dialogTexts.find((text) => normalizeText(text).includes(normalizeText(wanted)));
  context.record.value = found;
  if (found !== undefined) return;
  const message =
    dialogTexts.length === 0
      ? "The last step that acted raised no native dialog. For a dialog of the app's own, use `target` and `text`."
      : `The dialog said ${quoted(context, dialogTexts.join(" "))}, which does not contain ${quoted(context, wanted)}.`;
  failStep("EXPECT_FAILED", message, ["dialogText"]);
}

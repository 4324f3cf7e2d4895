import type { Contents } from "../../injected/capture/contents.js";
import type { StepOf } from "../../manifest/schema/step.js";
import { referredBy } from "../../manifest/targets.js";
import type { Shot } from "../../record/record.js";
import { findUnnamedKeys } from "../../secrets/credentials.js";
import type { StepContext } from "../session/context.js";
import { byFrame } from "../targets/locate.js";
import { resolveAll, stepTarget } from "../targets/resolve.js";

/** The texts of the elements that a shot's `reveal` names. */
export async function readRevealed(
  context: StepContext,
  { reveal = [] }: StepOf<"screenshot">,
): Promise<string[]> {
  if (reveal.length === 0) return [];
  const targets = reveal.map((each, index) => stepTarget(context, referredBy(each), ["reveal", index]));
  const found = await resolveAll(context, targets);
  const texts = await byFrame(found, (frame, ids) => context.bridge.call(frame, "drawnText", ids));
  return texts.map((text) => text.trim());
}

/** Keeps the text that a picture shows, and warns of a string in it that may be a key, though the page does not say so. */
export async function notePicturedText(
  context: StepContext,
  contents: Contents[],
  revealed: string[],
): Promise<Pick<Shot, "text" | "revealed" | "redactedTestIds">> {
  const { bridge, redactor, planned } = context;
  const text = redactor.pictured.remember(planned, contents.map((each) => each.text).join("\n"));
  const keys =
    findUnnamedKeys(text).length > 0
      ? await bridge.eachFrame((frame) => bridge.call(frame, "unnamedKeys"))
      : [];
  if (keys.flat().some((key) => text.includes(key) && !revealed.some((shown) => shown.includes(key)))) {
    const message =
      "The picture shows a long random string, and the page does not say whether it is a key. Add it to `redact` if it is, and to `reveal` if it is not.";
    context.warn("SECRET_SUSPECTED", message);
  }
  const testIds = redactor.testIds(bridge);
  return {
    text,
    redactedTestIds: testIds.length > 0 ? testIds : undefined,
    revealed: revealed.length > 0 ? revealed : undefined,
  };
}

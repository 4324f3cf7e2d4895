import { inLocale } from "../../../manifest/edition.js";
import { writeTarget } from "../../../report/text.js";
import { findCredentials } from "../../../secrets/credentials.js";
import { failStep, type StepContext } from "../../session/context.js";
import { quoted } from "../../session/quoted.js";
import { toScreenElement } from "../../targets/candidates.js";
import type { Match } from "../../targets/locate.js";
import { ownTarget, resolve } from "../../targets/resolve.js";
import { readField } from "../fields.js";
import type { ActionHandler } from "../handler.js";

interface Reading {
  element: Match;
  text: string;
  password: boolean;
  /** Where the value is in `text`. */
  span?: [start: number, end: number];
}

export const remember: ActionHandler<"remember"> = {
  async locate(context, step) {
    const { secrets, time } = context;
    const own = ownTarget(context);
    const pattern = inLocale(step.pattern, context.edition);
    const query = async (): Promise<Reading> => read(context, await resolve(context, own), pattern);
    const { element, text, password, span } = await time.until(query, (each) => !!each.span, [own.target]);
    await context.redactor.learnSecrets(context.bridge);
    if (!span) {
      const fault =
        text === "" ? "is empty" : `shows ${quoted(context, text)}, which ${pattern} does not match`;
      const candidates = (await context.inspector.describe(context.bridge, [element])).map(toScreenElement);
      const slot = text === "" ? [] : ["pattern"];
      failStep("EXPECT_FAILED", `${writeTarget(own.target)} ${fault}.`, slot, { candidates });
    }
    const [start, end] = span;
    const value = text.slice(start, end);
    // A part of a secret is not recognised as one.
    if (
      password ||
      [...secrets.find(text), ...findCredentials(text)].some(
        (secret) => secret.start < end && start < secret.end,
      )
    )
      secrets.add(value);
    secrets.remembered.set(step.as, value);
    return { targets: [{ ...own, found: element }] };
  },
};

/** A field gives its value, and any other element its text. The pattern's first group is taken if it has one. */
async function read(context: StepContext, element: Match, pattern?: string): Promise<Reading> {
  const words = await context.bridge.call(element.frame, "read", element.id);
  const field = await readField(context, element, "any");
  const texts = field && !field.toggles ? [field.value, words] : [words];
  const password = !!field?.password;
  // Without a pattern, an empty field must not give the words of its label.
  for (const text of pattern === undefined ? texts.slice(0, 1) : texts) {
    const [whole, group] = new RegExp(pattern ?? "^[^]+$", "d").exec(text)?.indices ?? [];
    const span = group ?? whole;
    if (span && text.slice(...span).trim() !== "") return { element, text, password, span };
  }
  return { element, text: texts[0] ?? "", password };
}

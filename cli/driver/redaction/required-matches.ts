import { writeTarget } from "../../report/text.js";
import { failStep, type SessionState, type StepContext } from "../session/context.js";
import { findCandidates, withTestIdsOnly } from "../targets/candidates.js";
import type { Rule } from "./redactor.js";

export async function unmatchedRule(
  { pages, redactor }: SessionState,
  rules: Rule[],
): Promise<Rule | undefined> {
  const bridge = pages.current;
  const found = await redactor.locate(bridge, rules);
  for (const [index, rule] of rules.entries()) {
    const { secret } = rule;
    const shown = secret
      ? await bridge.eachFrame((frame) => bridge.call(frame, "showsSecret", secret))
      : found[index]?.map(({ state }) => state !== "hidden");
    if (!shown?.includes(true)) return rule;
  }
  return undefined;
}

/** A shot's own `redact` or `hide` that matches nothing has probably been renamed in the app, and what it named is in the open. */
export async function requireMatches(context: StepContext, own: Rule[]): Promise<void> {
  const rule =
    own.length > 0 &&
    (await context.time.until(
      () => unmatchedRule(context, own),
      (each) => !each,
    ));
  if (!rule) return;
  const nameless = withTestIdsOnly((await context.inspector.screen(context.bridge)).elements);
  const what = rule.target ? writeTarget(rule.target) : "This text";
  const [key, open] =
    rule.style === "hide"
      ? ["hide", "what it should leave out may be in the picture"]
      : ["redact", "the secret that it stands for may be in the open"];
  const message = `${what} matches nothing that is visible, so ${open}. Correct or remove this \`${key}\` entry.`;
  failStep("REDACT_NO_MATCH", message, rule.slot, {
    candidates: rule.target && findCandidates(rule.target, nameless),
  });
}

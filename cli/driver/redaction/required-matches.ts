import { writeTarget } from "../../report/text.js";
import { failStep, type SessionState, type StepContext } from "../session/context.js";
import { findCandidates, withTestIdsOnly } from "../targets/candidates.js";
import type { Rule } from "./redactor.js";

export async function unmatchedRule(
  { pages, redactor }: SessionState,
  own: Rule[],
): Promise<Rule | undefined> {
  const bridge = pages.current;
  const rules = own.filter(({ style }) => style !== "hide");
  const found = await redactor.locate(bridge, rules);
  for (const [index, rule] of rules.entries()) {
    const { finder } = rule;
    const texts =
      finder && (await bridge.eachFrame((frame) => bridge.call(frame, "textsMatching", finder))).flat();
    if (texts ? texts.length === 0 : !found[index]?.some(({ state }) => state !== "hidden")) return rule;
  }
  return undefined;
}

/** A shot's own `redact` that matches nothing has probably been outrun by a rename, and its secret is in the open. */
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
  const message = `${what} matches nothing that is visible, so the secret that it stands for may be in the open. Correct or remove this \`redact\` entry.`;
  failStep("REDACT_NO_MATCH", message, rule.slot, {
    candidates: rule.target && findCandidates(rule.target, nameless),
  });
}

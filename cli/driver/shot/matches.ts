import { writeTarget } from "../../report/text.js";
import { candidatesFor, wordless } from "../candidates.js";
import type { Rule } from "../redactor.js";
import { failStep, type Scene, type Turn } from "../scene.js";

export async function unmatchedRule({ views, redactor }: Scene, own: Rule[]): Promise<Rule | undefined> {
  const view = views.current;
  const rules = own.filter(({ style }) => style !== "hide");
  const found = await redactor.locate(view, rules);
  for (const [index, rule] of rules.entries()) {
    const { finder } = rule;
    const texts =
      finder && (await view.eachFrame((frame) => view.call(frame, "textsMatching", finder))).flat();
    if (texts ? texts.length === 0 : !found[index]?.some(({ state }) => state !== "hidden")) return rule;
  }
  return undefined;
}

/** A shot's own `redact` that matches nothing has probably been outrun by a rename, and its secret is in the open. */
export async function requireMatches(turn: Turn, own: Rule[]): Promise<void> {
  const rule =
    own.length > 0 &&
    (await turn.time.until(
      () => unmatchedRule(turn, own),
      (each) => !each,
    ));
  if (!rule) return;
  const nameless = wordless((await turn.eyes.screen(turn.view)).elements);
  const what = rule.target ? writeTarget(rule.target) : "This text";
  const message = `${what} matches nothing that is visible, so the secret that it stands for may be in the open. Correct or remove this \`redact\` entry.`;
  failStep("REDACT_NO_MATCH", message, rule.slot, {
    candidates: rule.target && candidatesFor(rule.target, nameless),
  });
}

import type { Chapter } from "../../manifest/project.js";
import type { Writes } from "../../manifest/schema/chapter.js";
import type { Findings, Pair } from "./findings.js";

const FOR_A_PERSON = "Only a person may say that a chapter shows an error on purpose.";

function errorAnswers(writes: Writes | undefined): string[] {
  return (Array.isArray(writes) ? writes : []).flatMap(({ request, status = [] }) =>
    [status].flat().flatMap((each) => (each >= 400 ? `${request} to answer ${each}` : [])),
  );
}

/** Rejects each `allow` and error `status` that the agent brought in, in a new chapter too. */
export function compareAllowances(earlier: Chapter | undefined, pairs: Pair[], findings: Findings): void {
  const { plan, writes } = findings.chapter;
  for (const [index, { step }] of plan.entries()) {
    const before = pairs.find((pair) => pair.index === index)?.was.allow ?? [];
    const added = step.allow?.filter((code) => !before.includes(code)) ?? [];
    if (added.length > 0)
      findings.reject("CHECK_WEAKENED", `This step now allows ${added.join(", ")}. ${FOR_A_PERSON}`, index);
  }
  const [was, now] = [errorAnswers(earlier?.writes), errorAnswers(writes)];
  for (const answer of now.filter((each) => !was.includes(each)))
    findings.reject("WRITES_WIDENED", `\`writes\` now expects ${answer}. ${FOR_A_PERSON}`, "writes");
  for (const answer of was.filter((each) => !now.includes(each)))
    findings.reject("WRITES_WIDENED", `\`writes\` no longer expects ${answer}.`, "writes");
}

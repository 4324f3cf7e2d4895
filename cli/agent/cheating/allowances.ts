import { isDeepStrictEqual } from "node:util";
import { isKind } from "../../manifest/actions/index.js";
import type { Chapter } from "../../manifest/project.js";
import type { Writes } from "../../manifest/schema/chapter.js";
import type { Step } from "../../manifest/schema/step.js";
import type { Reference } from "../../manifest/schema/target.js";
import type { Findings, Pair } from "./findings.js";

const FOR_A_PERSON = "Only a person may say that a chapter shows an error on purpose.";

function errorAnswers(writes: Writes | undefined): string[] {
  return (Array.isArray(writes) ? writes : []).flatMap(({ request, status = [] }) =>
    [status].flat().flatMap((each) => (each >= 400 ? `${request} to answer ${each}` : [])),
  );
}

function revealed(step: Step | undefined): Reference[] {
  return (isKind(step, "capture") && step.reveal) || [];
}

/** Rejects each `allow`, `reveal` and error `status` that the agent brought in, in a new chapter too. */
export function compareAllowances(earlier: Chapter | undefined, pairs: Pair[], findings: Findings): void {
  const { plan, writes } = findings.chapter;
  for (const [index, { step }] of plan.entries()) {
    const old = pairs.find((pair) => pair.index === index)?.was;
    if (revealed(step).some((each) => !revealed(old).some((known) => isDeepStrictEqual(known, each))))
      findings.reject(
        "REDACTION_WEAKENED",
        "This picture now reveals a key. Only a person may add `reveal`.",
        index,
      );
    const before = old?.allow ?? [];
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

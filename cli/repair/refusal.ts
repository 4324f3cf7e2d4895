import { isDeepStrictEqual } from "node:util";
import { withPosition } from "../driver/index.js";
import type { Path, PlannedStep } from "../manifest/project.js";
import { localTarget } from "../manifest/targets.js";
import { command } from "../report/next.js";
import { error, type Problem, type ProblemDetails, type ScreenElement } from "../report/problem.js";
import { writeTarget } from "../report/text.js";
import { openerKey } from "./edits/draft.js";
import { keyOf, sitesOf } from "./edits/sites.js";
import type { Evidence } from "./evidence/identity.js";
import { OTHER_KIND } from "./evidence/objections.js";
import type { Subject } from "./inspect.js";
import type { Setting } from "./playback.js";
import { type Candidate, isConcealed, ranked } from "./search/choice.js";

const MOST_CANDIDATES = 4;

/** Ends the work on one script. */
export class Refusal extends Error {
  constructor(
    readonly problem: Problem,
    /** The fixes that it speaks against, which another chapter may share. */
    readonly blamed: string[] = [],
  ) {
    super(problem.message);
  }
}

/** A problem at its place in the files as they are on disk, which a draft's own problems are not. */
export function refusalAt(
  setting: Setting,
  planned: PlannedStep | undefined,
  slot: Path,
  problem: Problem,
): Refusal {
  const { draft, edition, script } = setting;
  const { code, severity, message, candidates, suggestion } = problem;
  const lead = script.role === undefined ? "" : `The sign-in of the role ${script.role}: `;
  const next = problem.next.filter((line) => !line.startsWith(command("probe")));
  const bare = { code, severity, message: lead + message, candidates, suggestion, next };
  const where = { project: draft.original, edition, chapter: script.chapter };
  const site = planned && sitesOf(planned, draft.original).find((each) => isDeepStrictEqual(each.slot, slot));
  const blamed = planned && [openerKey(planned.origin), site?.key ?? keyOf(planned.origin)];
  return new Refusal(withPosition(bare, where, planned, slot), blamed);
}

export function unsure(
  setting: Setting,
  planned: PlannedStep,
  subject: Subject,
  why: string,
  all: Candidate[],
): Refusal {
  const old = subject.sought?.old.element;
  const guarded = holdsSecrets(setting);
  const concealed = subject.sought !== undefined && isConcealed(subject.sought);
  // A control may bear a secret that the replay has not come far enough to learn.
  const bearing =
    subject.sought?.old.view.controls.some(({ label }) => label.includes("[redacted]")) ?? false;
  const candidates = ranked(all)
    .filter(({ evidence }) => worthListing(evidence))
    .flatMap((each) => listed(each, concealed || bearing || (guarded && !each.seen.control)))
    .slice(0, MOST_CANDIDATES);
  const was =
    old && !concealed && old.label
      ? ` (${old.role === "generic" ? "" : `the ${old.role} `}${JSON.stringify(old.label)})`
      : "";
  const lines = candidates.map(({ target, reasons }) => `- ${writeTarget(target)}: ${reasons.join("; ")}`);
  const message = [
    `${writeTarget(localTarget(subject.site.written, setting.edition))}${was} ${why}`,
    ...lines,
  ].join("\n");
  return refusalAt(setting, planned, subject.site.slot, error("REPAIR_UNSURE", message, { candidates }));
}

function worthListing({ reasons, objections, wording, anchors }: Evidence): boolean {
  if (anchors.length > 0) return true;
  return !objections.includes(OTHER_KIND) && (reasons.length > 0 || wording === "longer");
}

/** While a redaction may be broken, text on the screen may be the secret that it covered. */
function holdsSecrets({ history }: Setting): boolean {
  return (
    history?.entry.steps.some(({ snapshots }) => snapshots.some(({ slot }) => slot.includes("redact"))) ??
    false
  );
}

function listed({ seen, evidence }: Candidate, wordless: boolean): (ScreenElement & { reasons: string[] })[] {
  const { testid, target, role, label, states, box } = seen;
  const reasons = [...evidence.reasons, ...evidence.objections.map((objection) => `but ${objection}`)];
  if (!wordless) return [{ testid, target, role, label, states, box, reasons }];
  const nameless = target.css === undefined || Object.keys(target).length > 1 ? testid && { testid } : target;
  return nameless ? [{ testid, target: nameless, role, label: "", states, box, reasons }] : [];
}

export function unknownWrite({ script }: Setting, request: string): Problem {
  const message = `The step sends ${request}, which it did not at the last good run. The request was stopped. If it is meant, check the step and run the chapter.`;
  return error("REPAIR_WRITES_DIFFER", message, {
    next: [command("check", ...(script.chapter ? [script.id] : []))],
  });
}

export function withoutLock(
  { history, edition }: Setting,
  fault: string,
  details: ProblemDetails = {},
): Problem {
  const why = history
    ? "the step is not as it was at the last good run"
    : `there has been no good run in ${edition.name}`;
  return error("REPAIR_NO_LOCK", `${fault} No lock says which element is meant: ${why}.`, details);
}

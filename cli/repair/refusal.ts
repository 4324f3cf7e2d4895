import { isDeepStrictEqual } from "node:util";
import { withPosition } from "../driver/index.js";
import { inChapter, inEdition } from "../manifest/positions.js";
import type { Path, PlannedStep } from "../manifest/project.js";
import { localTarget } from "../manifest/targets.js";
import { command } from "../report/next.js";
import { error, type Problem, type ProblemDetails, type ScreenElement, warning } from "../report/problem.js";
import { writeTarget } from "../report/text.js";
import { acceptCommand, type Decision } from "./decisions.js";
import { openerKey } from "./edits/draft.js";
import { listSites, siteKey } from "./edits/sites.js";
import { type Candidate, rank } from "./evidence/choose.js";
import { isConcealed } from "./evidence/redaction.js";
import { OTHER_KIND } from "./evidence/score.js";
import type { Finding } from "./inspect.js";
import type { ScriptContext } from "./script.js";
import type { WriteGate } from "./write-gate.js";

const MAX_CANDIDATES = 4;

/** What a person needs to decide on a refusal. `decisions` lines up with the problem's candidates. */
export interface Question {
  decisions: Decision[];
  /** The published picture that is most likely to show the old element, from the output folder. */
  before?: string;
  after?: Uint8Array;
  window: { width: number; height: number };
}

export class Refusal extends Error {
  question?: Question;

  /** `blamed` are the keys of the fixes that it speaks against, which another chapter may share. */
  constructor(
    readonly problem: Problem,
    readonly blamed: string[] = [],
  ) {
    super(problem.message);
  }
}

/** A problem at its place in the files as they are on disk, which a draft's own problems are not. */
export function refuseAt(
  context: ScriptContext,
  planned: PlannedStep | undefined,
  slot: Path,
  problem: Problem,
): Refusal {
  const { draft, edition, script } = context;
  const { code, severity, message, candidates, suggestion } = problem;
  const lead = script.role === undefined ? "" : `The sign-in of the role ${script.role}: `;
  const next = problem.next.filter((line) => !line.startsWith(command("probe")));
  const bare = { code, severity, message: lead + message, candidates, suggestion, next };
  const where = { project: draft.original, edition, chapter: script.chapter };
  const site =
    planned && listSites(planned, draft.original).find((each) => isDeepStrictEqual(each.slot, slot));
  const blamed = planned && [site?.key ?? siteKey(planned.origin), openerKey(planned.origin)];
  return new Refusal(withPosition(bare, where, planned, slot), blamed);
}

export function refuseUnsure(
  context: ScriptContext,
  planned: PlannedStep,
  finding: Finding,
  why: string,
): Refusal {
  const { draft, edition, script, history } = context;
  const { old, site, match } = finding;
  const steps = history?.entry.steps ?? [];
  const from = localTarget(site.written, edition);
  // The screen may show a secret that a broken redaction covered, or that the replay has not come far enough to learn.
  const redacts = steps.some(({ snapshots }) => snapshots.some(({ slot }) => slot.includes("redact")));
  const concealed =
    old !== undefined &&
    (isConcealed(old) || old.screen.controls.some(({ label }) => label.includes("[redacted]")));
  const shown = rank(finding.candidates)
    .filter(
      ({ evidence }) =>
        evidence.sameIds.length > 0 || (evidence.points > 1 && !evidence.objections.includes(OTHER_KIND)),
    )
    .flatMap((each) => {
      const element = describeCandidate(each, concealed || (redacts && !each.info.control));
      const target = each.info === match?.info ? match.target : element?.target;
      return element && target
        ? {
            element,
            decision: {
              from,
              to: target,
              opener: each.opener ?? (finding.opener && draftOpener(context, planned)),
            },
          }
        : [];
    })
    .slice(0, MAX_CANDIDATES);
  const usesTarget = ({ plan }: { plan: PlannedStep[] }): boolean =>
    plan
      .flatMap((step) => listSites(step, draft.original))
      .some(({ written }) => isDeepStrictEqual(written, site.written));
  const chapters = script.chapter ? draft.original.chapters.filter(usesTarget).map(({ id }) => id) : [];
  // A target for one element would leave the others that a redaction covered in the open.
  const decidable = old?.count === 1 || site.use !== "conceal";
  const candidates = shown.map(({ element, decision }) => ({
    ...element,
    accept: decidable ? acceptCommand(chapters, [...context.decisions, decision]) : undefined,
  }));
  const { role = "", label = "" } = old && !isConcealed(old) ? old.element : {};
  const was = label && ` (${role === "generic" ? "" : `the ${role} `}${JSON.stringify(label)})`;
  const details = { candidates, next: candidates.flatMap(({ accept }) => accept ?? []) };
  const refusal = refuseAt(
    context,
    planned,
    site.slot,
    error("REPAIR_UNSURE", `${writeTarget(from)}${was} ${why}`, details),
  );
  const shots = steps.flatMap(({ shot }) => shot ?? []);
  const before =
    shots.find(({ controls }) => controls.some((each) => each.label === label && each.role === role)) ??
    shots[0];
  const after = concealed || redacts ? undefined : finding.picture;
  if (decidable)
    refusal.question = {
      decisions: shown.map(({ decision }) => decision),
      before: before && `${edition.name}/images/${before.name}.png`,
      after,
      window: edition.screen,
    };
  return refusal;
}

function draftOpener({ draft, edition }: ScriptContext, { origin }: PlannedStep): Decision["opener"] {
  const fix = draft.fixes.get(openerKey(origin));
  return fix && localTarget(fix.target, edition);
}

function describeCandidate(
  { info, evidence, opener }: Candidate,
  wordless: boolean,
): ScreenElement | undefined {
  const { testid, target, role, label, states, box } = info;
  const behind = opener && !wordless ? [`behind ${writeTarget(opener)}`] : [];
  const reasons = [
    ...evidence.reasons,
    ...behind,
    ...evidence.objections.map((objection) => `but ${objection}`),
  ];
  if (!wordless) return { testid, target, role, label, states, box, reasons };
  const nameless = target.css === undefined || Object.keys(target).length > 1 ? testid && { testid } : target;
  return nameless && !opener
    ? { testid, target: nameless, role, label: "", states, box, reasons }
    : undefined;
}

export function refuseWithoutLock(
  context: ScriptContext,
  planned: PlannedStep | undefined,
  slot: Path,
  fault: string,
  { candidates, suggestion }: ProblemDetails = {},
): Refusal {
  const why = context.history
    ? "the step is not as it was at the last good run"
    : `there has been no good run in ${context.edition.name}`;
  const message = `${fault} No lock says which element is meant: ${why}.`;
  return refuseAt(context, planned, slot, error("REPAIR_NO_LOCK", message, { candidates, suggestion }));
}

/** The writes that differ from the lock's. They are the app's own change, and stand in no repair's way. */
export function describeWriteChanges(context: ScriptContext, gate: WriteGate): Problem[] {
  const { history, script } = context;
  const changes = [
    ...gate.unknown.map(({ request }) => `sent ${request}, beyond the writes of the last good run`),
    ...gate.unsent().map(({ request }) => `did not send ${request}`),
  ];
  if (!history?.unedited || changes.length === 0) return [];
  const next = [command("check", ...(script.chapter ? [script.id] : []))];
  const problem = warning("REPAIR_WRITES_DIFFER", `The app ${[...new Set(changes)].join(", and ")}.`, {
    next,
  });
  const place = script.chapter
    ? inChapter(script.chapter, "steps")
    : context.draft.original.origin.at("roles", script.role ?? "");
  return [{ ...problem, ...place, ...inEdition(context.edition) }];
}

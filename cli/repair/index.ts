import type { Project } from "../manifest/project.js";
import type { Mode } from "../manifest/schema/manual.js";
import type { Target } from "../manifest/schema/target.js";
import { selectChapters } from "../manifest/select.js";
import { openRuntime, type Runtime } from "../replay/runtime.js";
import { command } from "../report/next.js";
import { type Outcome, type Problem, warning } from "../report/problem.js";
import type { Decision } from "./decisions.js";
import { EditionPass } from "./edition-pass.js";
import { Draft, type Fix } from "./edits/draft.js";
import { unifiedDiff, writeChanges } from "./edits/patch.js";
import type { Refusal } from "./refusal.js";
import { Results } from "./results.js";
import { editionsToReplay } from "./script.js";

export interface RepairOptions {
  ids: string[];
  write?: boolean;
  mode?: Mode;
  headed?: boolean;
  decisions?: Decision[];
  /** Puts refusals to a person. With what they accept, the chapters are replayed again. */
  ask?(refusals: Refusal[]): Promise<Decision[]>;
  signal: AbortSignal;
  progress(text: string): void;
}

export interface Repair {
  file: string;
  line: number;
  /** `target` replaces `from` with `to`; `opener` puts a click on `to` before the step. */
  kind: "target" | "opener";
  from?: Target;
  to: Target;
  evidence: string[];
}

export interface RepairResult {
  /** A broken chapter may have repairs too, of the steps that could be proved. */
  chapters: { id: string; status: "working" | "repaired" | "broken" }[];
  repairs: Repair[];
  diff: string;
  /** The files that `--write` changed. */
  written: string[];
}

export async function repairManual(project: Project, options: RepairOptions): Promise<Outcome<RepairResult>> {
  const chapters = selectChapters(project, options.ids);
  if (chapters.length === 0)
    return { result: { chapters: [], repairs: [], diff: "", written: [] }, problems: [] };
  const runtime = await openRuntime(project, options);
  const { draft, results, warnings } = await replayWithDecisions(runtime, options).finally(runtime.close);
  const changes = draft.changes();
  if (options.write) await writeChanges(project.root, changes);
  const result: RepairResult = {
    chapters: results.scripts
      .filter(({ chapter }) => chapter)
      .map((script) => ({
        id: script.id,
        status: results.isBroken(script)
          ? "broken"
          : results.fixesFor(script).length > 0
            ? "repaired"
            : "working",
      })),
    repairs: [...draft.fixes.values()]
      .map(toRepair)
      .sort((a, b) => a.file.localeCompare(b.file, "en") || a.line - b.line),
    diff: unifiedDiff(changes),
    written: options.write ? changes.map(({ file }) => file) : [],
  };
  return {
    result,
    problems: [...results.refusals.map(({ problem }) => problem), ...results.warnings, ...warnings],
  };
}

async function replayWithDecisions(
  runtime: Runtime,
  options: RepairOptions,
): Promise<{ draft: Draft; results: Results; warnings: Problem[] }> {
  const { project } = runtime;
  const { decisions = [], ask, ids, progress } = options;
  const draft = new Draft(project);
  const results = new Results(draft, selectChapters(project, ids));
  const learnt = { proved: new Set<string>(), overdue: new Set<string>(), menus: new Map() };
  const shared = { runtime, draft, decisions, pictures: ask !== undefined, ...learnt };
  const passes = editionsToReplay(project).map((edition) => new EditionPass(shared, results, edition));
  // A fix that one edition makes can undo the proof of another, so the passes go round until none is due.
  while (passes.some(({ edition }) => results.pending(edition).length > 0)) {
    for (const pass of passes) {
      await pass.run(progress);
      results.includeUsers();
    }
  }
  results.dropUnproved();
  const accepted = (await ask?.(results.refusals)) ?? [];
  if (accepted.length > 0)
    return replayWithDecisions(runtime, { ...options, decisions: [...decisions, ...accepted] });
  const message =
    "A write was sent again on the data that its first sending left, as there is no `app.reset`.";
  const repeated = warning("RESET_MISSING", message, {
    ...project.origin.at("app"),
    next: [command("check")],
  });
  return { draft, results, warnings: passes.some(({ repeatedWrite }) => repeatedWrite) ? [repeated] : [] };
}

function toRepair({ origin, site, target, evidence }: Fix): Repair {
  const { file, line } = origin.at(...(site?.below ?? []));
  return {
    file,
    line,
    kind: site ? "target" : "opener",
    from: site?.written,
    to: target,
    evidence: [...evidence],
  };
}

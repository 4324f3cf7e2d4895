import { manualEditions } from "../manifest/edition.js";
import type { Project } from "../manifest/project.js";
import type { Mode } from "../manifest/schema/manual.js";
import type { Target } from "../manifest/schema/target.js";
import { selectChapters } from "../manifest/select.js";
import { openRuntime } from "../replay/runtime.js";
import { command } from "../report/next.js";
import { type Outcome, type Problem, warning } from "../report/problem.js";
import { Draft, type Fix } from "./edits/draft.js";
import { Pass } from "./pass.js";
import { diffOf, writeChanges } from "./patch.js";
import { Verdicts } from "./verdicts.js";

export interface RepairOptions {
  ids: string[];
  write?: boolean;
  mode?: Mode;
  headed?: boolean;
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
  chapters: { id: string; status: "working" | "repaired" | "broken" }[];
  repairs: Repair[];
  diff: string;
  /** The files that `--write` changed. */
  written: string[];
}

export async function repairManual(project: Project, options: RepairOptions): Promise<Outcome<RepairResult>> {
  const draft = new Draft(project);
  const verdicts = new Verdicts(draft, selectChapters(project, options.ids));
  const warnings = verdicts.scripts.length > 0 ? await replayUntilProved(draft, verdicts, options) : [];
  verdicts.dropUnproved();
  const changes = draft.changes();
  if (options.write) await writeChanges(project.root, changes);
  const chapters = verdicts.scripts
    .filter(({ chapter }) => chapter)
    .map((script): RepairResult["chapters"][number] => {
      const status = verdicts.fixesOf(script).length > 0 ? "repaired" : "working";
      return { id: script.id, status: verdicts.isRefused(script.id) ? "broken" : status };
    });
  const repairs = [...draft.fixes.values()]
    .map(repairOf)
    .sort((a, b) => a.file.localeCompare(b.file, "en") || a.line - b.line);
  const written = options.write ? changes.map(({ file }) => file) : [];
  return {
    result: { chapters, repairs, diff: diffOf(changes), written },
    problems: [...verdicts.problems, ...warnings],
  };
}

/** A fix that one edition makes can undo the proof of another, so the passes go round until none is due. */
async function replayUntilProved(
  draft: Draft,
  verdicts: Verdicts,
  options: RepairOptions,
): Promise<Problem[]> {
  const { original } = draft;
  const runtime = await openRuntime(original, options);
  try {
    const passes = manualEditions(original.manual).map(
      (edition) => new Pass(runtime, draft, verdicts, edition),
    );
    while (passes.some(({ edition }) => verdicts.pending(edition).length > 0)) {
      for (const pass of passes) {
        await pass.run(options.progress);
        verdicts.includeUsers();
      }
    }
    const message =
      "A write was sent again on the data that its first sending left, as there is no `app.reset`.";
    const details = { ...original.origin.at("app"), next: [command("check")] };
    return passes.some(({ repeated }) => repeated) ? [warning("RESET_MISSING", message, details)] : [];
  } finally {
    await runtime.close();
  }
}

function repairOf({ origin, site, target, evidence }: Fix): Repair {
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

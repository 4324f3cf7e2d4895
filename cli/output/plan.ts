import type { Edition } from "../manifest/edition.js";
import type { Chapter, Project } from "../manifest/project.js";
import type { Mode } from "../manifest/schema/manual.js";
import { selectChapters, selectEditions } from "../manifest/select.js";
import { command } from "../report/next.js";
import { fail, type Problem } from "../report/problem.js";

export interface RunOptions {
  /** Chapters to run. Default: all. */
  ids?: string[];
  chapter?: string | string[];
  locale?: string;
  variant?: string;
  mode?: Mode;
  /** WorkDone many chapters that only read may run side by side. */
  workers?: number;
  /** `I/N`: run the Ith of N shares of the chapters. */
  shard?: string;
  /** Skips chapters whose inputs are those of their last good run. */
  changed?: boolean;
  watch?: boolean;
  headed?: boolean;
  /** Overwrites hand edits, and locks that are damaged or in conflict. */
  force?: boolean;
  trace?: boolean;
  /** Turns warnings into errors. */
  strict?: boolean;
}

export interface Share {
  index: number;
  total: number;
}

/** What a run is to do. */
export interface RunPlan {
  project: Project;
  options: RunOptions;
  chapters: Chapter[];
  editions: Edition[];
  /** The ids of chosen chapters that cannot run, as they or their needs have errors. */
  broken: string[];
  /** What is wrong with the manifests. */
  problems: Problem[];
  share?: Share;
}

export function chosenIds({ ids = [], chapter = [] }: RunOptions): string[] {
  return [ids, chapter].flat();
}

export function planRun(
  { project, problems }: Pick<RunPlan, "project" | "problems">,
  options: RunOptions,
): RunPlan {
  const ids = chosenIds(options);
  const share = options.shard === undefined ? undefined : parseShard(options.shard);
  const { workers = 1 } = options;
  if (!Number.isInteger(workers) || workers < 1)
    usage("--workers takes a whole number from 1, such as --workers 4.");
  return {
    project,
    options,
    problems,
    share,
    // All editions of a chapter go to one shard, so that no two shards write one lock.
    chapters: selectChapters(project, ids).filter((_, at) => !share || at % share.total === share.index - 1),
    editions: selectEditions(project, options),
    broken: project.broken.filter((id) => ids.length === 0 || ids.includes(id)),
  };
}

function parseShard(text: string): Share {
  const [index = 0, total = 0] = /^\s*(\d+)\s*\/\s*(\d+)\s*$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index < 1 || index > total)
    usage(`--shard takes I/N with I from 1 to N, such as 2/4, and not "${text}".`);
  return { index, total };
}

function usage(message: string): never {
  return fail("USAGE", message, { next: [command("run", "--help")] });
}

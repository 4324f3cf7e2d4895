import { EventEmitter, once } from "node:events";
import { existsSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type FSWatcher, watch } from "chokidar";
import picomatch from "picomatch";
import type { Where } from "../../manifest/folder.js";
import { findProject } from "../../manifest/folder.js";
import { openProject } from "../../manifest/load.js";
import type { Project } from "../../manifest/project.js";
import { exitCodeFor } from "../../report/document.js";
import { Failure, type Outcome } from "../../report/problem.js";
import { withProjectLock } from "../files/project-lock.js";
import { chosenIds, planRun, type RunOptions } from "../plan.js";
import { PlanRun } from "../plan-run.js";
import { LazyRuntime, type RunContext } from "../run.js";
import type { RunResult } from "../summary.js";
import { isIgnoredPath } from "./sources.js";

type WatchContext = Where & RunContext & { round(outcome: Outcome<RunResult>): void };

/** An editor's save is several events, and a checkout is many. */
const QUIET_MS = 150;
const NOTHING: RunResult = { output: "", indexes: [], chapters: [], written: [] };

/** `run --watch`: a round after each edit, with the app and browser kept open, until Ctrl-C. */
export async function watchProject(options: RunOptions, context: WatchContext): Promise<Outcome<RunResult>> {
  const { signal } = context;
  const root = findProject(context);
  const runtime = new LazyRuntime({ mode: options.mode, headed: options.headed, signal });
  const edits = new FileWatcher(root);
  let app: string | undefined;
  const runRound = async (changed?: boolean): Promise<Outcome<RunResult>> => {
    const plan = planRun(await openProject(context, chosenIds(options)), { ...options, changed });
    await edits.follow(plan.project);
    if (app !== JSON.stringify(plan.project.manual.app)) await runtime.close();
    app = JSON.stringify(plan.project.manual.app);
    return withProjectLock(
      root,
      () => new PlanRun(plan, context, (jobs) => runtime.open(plan.project, jobs)).execute(),
      context,
    );
  };
  try {
    await edits.follow();
    for (let first = true; ; first = false) {
      const outcome = await runRound(options.changed || !first).catch((cause) => {
        if (!(cause instanceof Failure) || (first && exitCodeFor(cause.problems) === 2)) throw cause;
        return { result: NOTHING, problems: cause.problems };
      });
      // The next round starts the app or the browser again if it has gone.
      if (exitCodeFor(outcome.problems) === 3) await runtime.close();
      context.round(outcome);
      context.progress("Watching for changes. Ctrl-C stops.");
      await edits.next(signal);
    }
  } finally {
    await Promise.all([edits.close(), runtime.close()]);
  }
}

/** Changes to the files that a run reads. One made during a round is kept for the next. */
class FileWatcher {
  private readonly events = new EventEmitter();
  private watcher: FSWatcher | undefined;
  private followed = "";
  /** A watcher does not notice a folder that is removed and made again, so it must be restarted. */
  private lostFolder = false;
  private readonly touched = new Set<string>();
  /** By path, the state of the file when a round last began for it. */
  private readonly stamps = new Map<string, string>();

  constructor(private readonly root: string) {}

  /** Without a project, the manifests alone. */
  async follow(project?: Project): Promise<void> {
    const paths = [join(this.root, "manifest"), ...(project ? pathsReadBy(project) : [])];
    const followed = JSON.stringify([paths, project?.manual.output]);
    if (followed === this.followed && !this.lostFolder) return;
    this.lostFolder = false;
    const earlier = this.watcher;
    this.followed = followed;
    this.watcher = watch(paths, {
      ignoreInitial: true,
      ignored: (path) => !!project && isIgnoredPath(project, path),
    });
    this.watcher.on("all", (event, path) => {
      this.lostFolder ||= event === "unlinkDir" || event === "unlink";
      this.touched.add(path);
      this.events.emit("edit");
    });
    await once(this.watcher, "ready");
    await earlier?.close();
  }

  async next(signal: AbortSignal): Promise<void> {
    for (let edited = false; !edited || this.touched.size > 0; ) {
      if (this.touched.size === 0) await once(this.events, "edit", { signal });
      const paths = [...this.touched];
      this.touched.clear();
      await sleep(QUIET_MS, undefined, { signal });
      edited = paths.filter((path) => this.restamp(path)).length > 0 || edited;
    }
  }

  /** False for an event that comes after the round that read its file, as one does on a busy machine. */
  private restamp(path: string): boolean {
    const stats = statSync(path, { throwIfNoEntry: false });
    const [before, stamp] = [this.stamps.get(path), `${stats?.ctimeMs} ${stats?.size}`];
    this.stamps.set(path, stamp);
    return stamp !== before;
  }

  async close(): Promise<void> {
    await this.watcher?.close();
  }
}

function pathsReadBy({ root, manual, chapters, signIns }: Project): string[] {
  const steps = [...chapters.map(({ plan }) => plan), ...Object.values(signIns)]
    .flat()
    .map(({ step }) => step);
  const mocks = [manual, ...chapters].flatMap((holder) => holder.mocks ?? []);
  const files = [...steps, ...mocks].flatMap((holder) => {
    const file = "file" in holder ? (holder.file ?? []) : [];
    return typeof file === "string" ? file : Object.values(file);
  });
  const sources = (manual.app.sources ?? []).map((entry) =>
    existsSync(resolve(root, entry)) ? entry : picomatch.scan(entry).base,
  );
  return [...new Set([...files, ...sources].map((path) => resolve(root, path)))];
}

import { resolveMode } from "../../driver/app/index.js";
import { createEdition, type Edition } from "../../manifest/edition.js";
import { openProject } from "../../manifest/load.js";
import type { Project } from "../../manifest/project.js";
import { requireAmong, selectEditions } from "../../manifest/select.js";
import { openRuntime, type Runtime } from "../../replay/runtime.js";
import { command } from "../../report/next.js";
import { error, fail, type Outcome } from "../../report/problem.js";
import { readFlow } from "../chrome-flow/read.js";
import { Draft, type DraftResult } from "../draft/index.js";
import { recordInWindow } from "./window.js";

export interface RecordOptions {
  id: string;
  title?: string;
  role?: string;
  start?: string;
  /** A debugging address. */
  attach?: string;
  afterStep?: number;
  /** A file from Chrome's Recorder. */
  from?: string;
}

interface Caller {
  cwd: string;
  project?: string;
  signal: AbortSignal;
  progress(text: string): void;
}

export async function recordChapter(caller: Caller, given: RecordOptions): Promise<Outcome<DraftResult>> {
  const { signal, progress } = caller;
  const { project } = await openProject(caller);
  const flow = given.from === undefined ? undefined : readFlow(project, caller.cwd, given.from);
  const options = { ...given, flow, title: given.title ?? flow?.title, start: given.start ?? flow?.start };
  if (options.role !== undefined) requireAmong("role", options.role, Object.keys(project.manual.roles ?? {}));
  const edition = firstEdition(project);
  const draft = Draft.open(project, { ...options, edition, progress });
  const isWeb = resolveMode(project) === "web";
  if (isWeb && options.attach === undefined && !flow) requireDisplay(options);
  const driven = isWeb ? project : attachedTo(project, options.attach);
  const runtime = await openRuntime(driven, { signal });
  try {
    const { recording, problems } = await recordInWindow(runtime, draft, { ...options, edition, progress });
    // A desktop app may have ended with its window.
    const reopen = (): Promise<Runtime> => runtime.close().then(() => openRuntime(driven, { signal }));
    const forProof = runtime.host.desktop?.page.isClosed() ? reopen : async () => runtime;
    const isCutShort = signal.aborted || problems.some(({ code }) => code === "FLOW_FAILED");
    const outcome = await draft.finish(recording, isCutShort ? undefined : forProof);
    const stopped = signal.aborted && !outcome.problems.some(({ code }) => code === "INTERRUPTED");
    return {
      result: outcome.result,
      problems: [...problems, ...outcome.problems, ...(stopped ? [interrupted(outcome.result)] : [])],
    };
  } finally {
    await runtime.close();
  }
}

function firstEdition(project: Project): Edition {
  return selectEditions(project, { variant: "default" })[0] ?? createEdition(project.manual, "en");
}

function requireDisplay({ id }: RecordOptions): void {
  if (process.platform !== "linux" || process.env.DISPLAY || process.env.WAYLAND_DISPLAY) return;
  fail(
    "BROWSER_MISSING",
    "`record` opens a window, which needs a display, and neither DISPLAY nor WAYLAND_DISPLAY is set. With --attach it records in a Chromium that was started elsewhere with --remote-debugging-port.",
    { next: [command("record", id, "--attach", "http://127.0.0.1:9222")] },
  );
}

/** A desktop app's project, with `--attach` as its debugging address. */
function attachedTo(project: Project, attach: string | undefined): Project {
  if (attach === undefined) return project;
  const { app } = project.manual;
  const hasOwnPage = app.url !== undefined && (app.mode === "electron" || app.endpoint !== undefined);
  const address = hasOwnPage ? { endpoint: attach } : { url: attach, endpoint: undefined };
  return { ...project, manual: { ...project.manual, app: { ...app, ...address, mode: "cdp" } } };
}

function interrupted({ id, file }: DraftResult) {
  return file === undefined
    ? error("INTERRUPTED", "Stopped before a step was recorded.")
    : error("INTERRUPTED", "Stopped before the proof. Every step so far is in the chapter.", {
        file,
        next: [command("run", "--chapter", id)],
      });
}

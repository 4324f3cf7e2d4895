import { projectFor } from "../../authoring/probe.js";
import type { Where } from "../../manifest/folder.js";
import { openProject } from "../../manifest/load.js";
import type { Project } from "../../manifest/project.js";
import type { Mode } from "../../manifest/schema/manual.js";
import { openRuntime, type Runtime } from "../../replay/runtime.js";
import { command } from "../../report/next.js";
import { Failure, fail, type Problem } from "../../report/problem.js";
import { projectSecrets, Secrets } from "../../secrets/store.js";
import { listProjectVariables, outOfReach, type Work } from "../reach.js";
import type { Gate } from "./gates.js";
import type { LiveSession } from "./live-session.js";

export interface ServerOptions {
  where: Where;
  gates: Gate[];
  /** Variables that `--env` permits, as they are written. */
  variables: string[];
  /** An app to explore without a project. */
  url?: string;
  mode?: Mode;
  headed?: boolean;
  signal: AbortSignal;
}

/** State that is kept between calls: the open browser, its session, and the secrets seen so far. */
export class Workspace {
  live?: LiveSession;
  secrets = new Secrets();
  private warm?: { runtime: Runtime; settings: string };

  constructor(readonly options: ServerOptions) {}

  /** Read afresh, since a client may have edited the files. */
  async open(ids?: string[]): Promise<{ project: Project; problems: Problem[] }> {
    const { url, where, signal } = this.options;
    const opened =
      url === undefined
        ? await openProject(where, ids)
        : { project: await projectFor({ ...where, signal }, { url }), problems: [] };
    const earlier = this.knownSecrets().list();
    this.secrets = projectSecrets(opened.project);
    for (const secret of earlier) this.secrets.add(secret);
    return opened;
  }

  /** As `open`, for work on files, which `--url` does not have. */
  openFiles(ids?: string[]): Promise<{ project: Project; problems: Problem[] }> {
    if (this.options.url === undefined) return this.open(ids);
    return fail("NO_PROJECT", "The server was started with --url, so it has no chapters.", {
      next: [command("init")],
    });
  }

  knownSecrets(): Secrets {
    for (const secret of this.live?.session.secrets.list() ?? []) this.secrets.add(secret);
    return this.secrets;
  }

  /** The limits are set on the runtime, so they apply to needs and sign-ins as well as to a client's steps. */
  async runtime(project: Project): Promise<Runtime> {
    const signIns = Object.values(project.signIns).map((plan) => plan.map(({ step }) => step));
    const settings = JSON.stringify([project.manual, signIns]);
    if (this.warm?.settings !== settings) await this.close();
    const { mode, headed, signal, gates } = this.options;
    const limits = {
      writes: gates.includes("write"),
      confine: true,
      steps: gates.includes("act") || gates.includes("files"),
    };
    this.warm ??= { runtime: await openRuntime(project, { mode, headed, signal, limits }), settings };
    return { ...this.warm.runtime, project };
  }

  variables(project: Project): Set<string> {
    return new Set([...listProjectVariables(project), ...this.options.variables]);
  }

  requireInReach(project: Project, work: Work): void {
    const home = this.warm?.runtime.host.desktop?.home;
    const [first, ...others] = outOfReach(work, { project, variables: this.variables(project), home });
    if (first) throw new Failure(first, ...others);
  }

  async closeLiveSession(): Promise<void> {
    this.knownSecrets();
    const { live } = this;
    this.live = undefined;
    await live?.session.close();
  }

  /** The next call that needs the app starts the browser again. */
  async close(): Promise<void> {
    const { warm } = this;
    this.warm = undefined;
    try {
      await this.closeLiveSession();
    } finally {
      await warm?.runtime.close();
    }
  }
}

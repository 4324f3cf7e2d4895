import { resolveMode } from "../../driver/app/index.js";
import { type Host, LoadedResponses, openHost } from "../../driver/index.js";
import type { SignIn } from "../../driver/sign-in/index.js";
import { ChapterRun } from "../../replay/chapter-run.js";
import { asChapterFailure } from "../../replay/failures.js";
import { openRuntime, type Runtime } from "../../replay/runtime.js";
import { Failure, type Problem } from "../../report/problem.js";
import { logVerbose } from "../../report/verbose.js";
import { disclose } from "../../secrets/disclose.js";
import { sharedSecrets } from "../../secrets/shared.js";
import { type Visit, type Visitor, visitInNewBrowser } from "../probe-visit.js";
import { readInputs, stampProjectFiles, type VisitInputs, visitSteps } from "./inputs.js";

/** Page time stands still between probes, so without a `clock` an old page would show the wrong time. */
const MAX_AGE_WITHOUT_CLOCK = 120_000;

interface KeptWindow {
  run: ChapterRun;
  /** Absent when the window had to be opened twice, to sign in again. */
  responses?: LoadedResponses;
  /** The visit that opened it. */
  first: Visit;
  openedAt: number;
  inputs: VisitInputs;
  /** The project's files when the last probe ended. */
  files?: string;
  /** Those of the `after` step that failed. */
  problems: Problem[];
}

/** A browser that serves one probe after another. It keeps the last window, and goes on in it where that is safe. */
export class KeptBrowser {
  private host: Promise<Host> | undefined;
  private window: KeptWindow | undefined;
  private signIn: { inputs: string; state: SignIn } | undefined;
  /** A kept sign-in has not outlived `app.reset`, so trying one again would only cost a page load. */
  private resetEndsSessions = false;

  readonly visit: Visitor = async (visit, look) => {
    const { project, options } = visit;
    if (resolveMode(project, options.mode) !== "web") return visitInNewBrowser(visit, look);
    const lastHost = await this.host?.catch(() => undefined);
    if (!this.host || !lastHost?.browser.isConnected()) this.host = openHost(project, options);
    // An app that is started here is stopped again, as it would go on serving old code, and hold its port.
    const runtime = await openRuntime(project, { ...options, host: this.host });
    try {
      const inputs = await readInputs(visit);
      const window =
        (await this.goOn(runtime, visit, inputs)) ?? (await this.openWindow(runtime, visit, inputs));
      const result = await look(window.run.session, window.problems);
      const obstacle = runtime.startedApp ? "the app is stopped again" : await whyNotKept(window);
      if (obstacle) await this.closeWindow(obstacle);
      else window.files = await stampProjectFiles(project);
      return result;
    } catch (thrown) {
      await this.closeWindow("the probe failed");
      throw thrown;
    } finally {
      await runtime.close();
    }
  };

  async close(): Promise<void> {
    await (await this.host?.catch(() => undefined))?.close();
  }

  /** Takes only the steps that the kept window has not taken. Gives nothing when the visit must start afresh. */
  private async goOn(runtime: Runtime, visit: Visit, inputs: VisitInputs): Promise<KeptWindow | undefined> {
    const { window } = this;
    if (!window || runtime.startedApp) return this.closeWindow("the app had stopped");
    const change = (await changeInVisit(window, visit, inputs)) ?? (await window.responses?.resume());
    if (change) return this.closeWindow(change);
    const { run, first } = window;
    const { chapter, edition } = visit.request;
    logVerbose(() => `going on in the window of the last probe, after ${window.inputs.steps.length} steps`);
    // The session reads its chapter's steps as it goes.
    if (first.request.chapter) Object.assign(first.request.chapter, chapter);
    for (const secret of sharedSecrets(visit.project).secretsFor(edition, chapter).known())
      run.session.secrets.learn(secret);
    const afterTaken = window.inputs.steps.length - (inputs.steps.length - visit.after.length);
    const failure = await run.advanceTo(visit.step).catch(asChapterFailure);
    window.problems = failure
      ? failure.problems
      : await visit.performAfter(run.session, Math.max(0, afterTaken));
    window.inputs = inputs;
    // The page settled without knowing of the new step, so a toast that it needs may have gone.
    if (window.problems.length > 0 && !hasSent(run)) return this.closeWindow("a step failed in it");
    if (failure instanceof Failure) throw failure;
    return window;
  }

  private async openWindow(runtime: Runtime, visit: Visit, inputs: VisitInputs): Promise<KeptWindow> {
    await ChapterRun.prepare(runtime, visit.request);
    const kept = this.signIn?.inputs === inputs.signIn ? this.signIn.state : undefined;
    this.signIn = undefined;
    if (kept) logVerbose(() => `using the last probe's sign-in as ${kept.role}`);
    const run = await ChapterRun.open(runtime, { ...visit.request, signIn: kept });
    const responses = new LoadedResponses(run.session);
    const window: KeptWindow = { run, first: visit, openedAt: Date.now(), inputs, problems: [] };
    this.window = window;
    try {
      await run.advanceTo(visit.step);
    } finally {
      this.resetEndsSessions ||=
        !!kept && !!run.signIn?.renewed && runtime.project.manual.app.reset !== undefined;
      if (run.signIn && !this.resetEndsSessions && canKeep(run.signIn, visit))
        this.signIn = { inputs: inputs.signIn, state: { ...run.signIn, renewed: false } };
    }
    if (responses.session === run.session) window.responses = responses;
    window.problems = await visit.performAfter(run.session, 0);
    return window;
  }

  private async closeWindow(reason: string): Promise<undefined> {
    const session = this.window?.run.session;
    this.window = undefined;
    if (!session) return;
    logVerbose(() => disclose(`not keeping the window: ${reason}`, session.secrets));
    await session.close();
  }
}

/** Only `verify` tells for certain that a session still holds. A further write, such as a choice of language, may be undone by a reset. */
function canKeep({ role, record }: SignIn, { project }: Visit): boolean {
  const sent = record?.traffic.writes.filter(({ outcome }) => outcome !== "stopped");
  return !!project.manual.roles?.[role]?.verify && !!sent && sent.length <= 1;
}

function hasSent({ session }: ChapterRun): boolean {
  const { network, health } = session.state;
  return health.monitor.socketSends || network.guard.writes.some(({ outcome }) => outcome !== "stopped");
}

async function whyNotKept({ first, responses, problems }: KeptWindow): Promise<string | undefined> {
  if (problems.length > 0) return "a step failed";
  if (first.project.manual.clock === "real") return "its clock is real";
  return responses ? responses.pause() : "it was signed in again";
}

async function changeInVisit(
  window: KeptWindow,
  visit: Visit,
  inputs: VisitInputs,
): Promise<string | undefined> {
  const taken = window.inputs.steps;
  if (window.inputs.window !== inputs.window)
    return "the chapter, the settings or the locks are not the same";
  if (taken.some((hash, index) => hash !== inputs.steps[index])) return "the steps are not the same";
  // Its time counts from the step before it, and the page has been settled since.
  if (
    visitSteps(visit)
      .slice(taken.length)
      .some(({ step }) => step.action === "wait")
  )
    return "a step waits";
  if (window.files !== (await stampProjectFiles(visit.project))) return "a file of the project has changed";
  const hasClock = ![undefined, "now"].includes(visit.project.manual.clock);
  return hasClock || Date.now() - window.openedAt < MAX_AGE_WITHOUT_CLOCK
    ? undefined
    : "its time is out of date";
}

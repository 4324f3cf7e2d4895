import type { Session, SessionOptions } from "../driver/index.js";
import type { Edition } from "../manifest/edition.js";
import type { PlannedStep } from "../manifest/project.js";
import type { Step } from "../manifest/schema/step.js";
import type { StepRecord } from "../record/record.js";
import { ChapterRun } from "../replay/chapter-run.js";
import type { Runtime } from "../replay/runtime.js";
import { Failure } from "../report/problem.js";
import { Budget } from "./budget.js";
import type { Draft } from "./edits/draft.js";
import type { History } from "./history.js";
import { inDraft, type Move, movesOf, type Script } from "./script.js";

/** One script in one edition, and all that playing it needs. */
export interface Setting {
  runtime: Runtime;
  draft: Draft;
  edition: Edition;
  script: Script;
  history?: History;
  /** Where the controls stand that were proved in any edition so far. */
  proved: Set<string>;
  /** Gives the sign-in to start with. `spoilt`: the last attempt changed the app's data, which has to be put back. */
  prepare(spoilt: boolean): Promise<SessionOptions["signIn"]>;
}

/** A page that is being explored must not change data through the one channel that the guard cannot stop. */
function muteSockets(): void {
  WebSocket.prototype.send = () => {};
}

export function isOutage(thrown: unknown): boolean {
  return !(thrown instanceof Failure) || ["APP_DOWN", "BROWSER_CRASHED"].includes(thrown.problems[0].code);
}

/** The draft's steps in a window whose writes are held to those of the lock. */
export class Playback {
  budget: Budget;
  /** False once an attempt has left the page in a state that only a new window mends. */
  usable = true;
  private current?: ChapterRun;

  constructor(private readonly setting: Setting) {
    this.budget = new Budget([]);
  }

  get session(): Session {
    if (!this.current) throw new Error("The playback has not begun.");
    return this.current.session;
  }

  /** Whether every write of the app passes the guard, as far as we know. */
  get guarded(): boolean {
    return !this.session.window.desktop && !this.setting.script.chapter?.alone;
  }

  /** A new window, with the steps before `index` done. */
  async rewind(index = 0): Promise<void> {
    const { runtime, draft, edition, script, history } = this.setting;
    await this.abandon();
    const signIn = await this.setting.prepare(this.budget.spent);
    const { chapter } = inDraft(script, draft);
    const policy = chapter ? "declared" : "signIn";
    const request = { edition, chapter, signIn, policy, pictures: false } as const;
    this.current = await ChapterRun.open({ ...runtime, project: draft.project }, request);
    this.budget = new Budget(history?.entry.writes ?? []);
    // Steps that the author has changed may send what they like, as in a run, until a repair has a say in it.
    this.budget.strict = history?.whole ?? false;
    this.usable = true;
    this.session.window.network.permit = this.budget.permit;
    await this.current.start();
    for (const [place, move] of movesOf(script, draft).slice(0, index).entries()) {
      await this.open(move);
      await this.perform(place, move);
    }
  }

  /** Performs the click that the draft puts before a step. It may not write. */
  async open({ opener }: Move): Promise<void> {
    if (!opener) return;
    this.budget.strict = true;
    this.budget.closed = true;
    await this.session.perform(opener);
    this.budget.closed = false;
  }

  perform(index: number, { mended }: Move): Promise<StepRecord> {
    const past = this.setting.history?.stepAt(index);
    if (past) this.budget.reach(past.number);
    return this.session.perform(mended);
  }

  /** From here on nothing that the page does reaches the app's data. */
  async seal(): Promise<void> {
    this.budget.closed = true;
    const frames = this.session.window.context.pages().flatMap((page) => page.frames());
    // A desktop window outlives us, and would stay muted.
    if (!this.session.window.desktop)
      await Promise.allSettled(frames.map((frame) => frame.evaluate(muteSockets)));
  }

  /** A step that is no part of the script. False when it fails, or tries to write. */
  async attempt(step: Step, timeout = 1000): Promise<boolean> {
    const { origin } = this.setting.draft.original;
    const planned: PlannedStep = { step: { ...step, timeout }, number: 0, origin };
    try {
      await this.session.perform(planned);
      return true;
    } catch (thrown) {
      if (isOutage(thrown)) throw thrown;
      if (step.action !== "waitFor") this.usable = false;
      return false;
    }
  }

  /** Closes the window, which may send what is due as it goes. */
  async close(): Promise<void> {
    const run = this.current;
    this.current = undefined;
    await run?.close();
  }

  async abandon(): Promise<void> {
    this.budget.closed = true;
    await this.close();
  }
}

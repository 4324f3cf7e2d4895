import type { Replay } from "../driver/index.js";
import { isKind } from "../manifest/actions/index.js";
import type { Poll } from "../record/health.js";
import type { StepRecord } from "../record/record.js";
import { ChapterRun } from "../replay/chapter-run.js";
import { Failure } from "../report/problem.js";
import { type DraftStep, draftStepAt, inDraft, type ScriptContext } from "./script.js";
import { createGate, Sandbox } from "./search/sandbox.js";
import { type GateMode, WriteGate } from "./write-gate.js";

/** The draft's steps, in a window that can be opened anew. */
export class Playback {
  /** Both are set by `restart`. */
  run!: ChapterRun;
  sandbox!: Sandbox;
  gate = new WriteGate([]);
  private isOpen = false;
  private readonly silentChannels = new Map<string, Poll>();

  constructor(private readonly context: ScriptContext) {}

  /** A new window, with the steps before `index` done. */
  async restart(index = 0): Promise<Sandbox> {
    const { runtime, draft, edition, script, history } = this.context;
    await this.abandon();
    const signIn = await this.context.prepare(this.gate.anySent);
    const { chapter } = inDraft(script, draft);
    const request = {
      edition,
      chapter,
      signIn,
      policy: chapter ? "declared" : "signIn",
      pictures: false,
      silentChannels: this.silentChannels,
    } as const;
    this.run = await ChapterRun.open({ ...runtime, project: draft.project }, request);
    this.isOpen = true;
    this.gate = createGate(this.run.session, history?.entry.writes ?? []);
    // These are sent as the chapter starts, and do not pass the gate.
    this.gate.anySent = chapter?.given !== undefined;
    await this.run.start();
    // `run --force` cannot accept a release's new script error before the targets are repaired.
    this.run.session.state.health.defersNewErrors = true;
    this.sandbox = new Sandbox(this.run.session, this.gate, chapter?.alone ?? false);
    // An earlier attempt has already judged these steps.
    for (let done = 0; done < index; done += 1) {
      await this.clickOpener(draftStepAt(this.context, done));
      await this.perform(done, "open");
    }
    return this.sandbox;
  }

  /** Performs the click that the draft puts before a step. It may not write. */
  async clickOpener({ opener }: DraftStep): Promise<void> {
    if (!opener) return;
    const { gate } = this;
    const { mode } = gate;
    gate.mode = "closed";
    await this.run.perform(opener);
    gate.mode = mode;
  }

  /** A step that only looks keeps the mode of the one before it, whose write may come late. */
  async perform(index: number, mode: GateMode): Promise<StepRecord> {
    const { repaired } = draftStepAt(this.context, index);
    const { gate } = this;
    if (mode !== "open" || isKind(repaired.step, "operate", "navigate")) gate.mode = mode;
    gate.reach(this.context.history?.stepAt(index)?.number ?? 0);
    const { health } = this.run.session.state;
    // An error that a repaired step brings about counts against the repair, and one from before it does not.
    const fault = mode === "open" ? undefined : health.takeFault();
    if (fault) throw new Failure(fault);
    health.defersNewErrors = mode === "open";
    return this.run.perform(repaired).finally(() => {
      health.defersNewErrors = true;
    });
  }

  /** Closes the window, which may send what is due as it goes, and gives what a run would then report. */
  conclude(): Promise<Replay> {
    this.isOpen = false;
    return this.run.conclude();
  }

  async abandon(): Promise<void> {
    if (!this.isOpen) return;
    this.isOpen = false;
    this.gate.mode = "closed";
    await this.run.close();
  }
}

import type { SignIn } from "../driver/sign-in/index.js";
import { readSignIn, signIn } from "../driver/sign-in/index.js";
import { type Edition, roleIn } from "../manifest/edition.js";
import { inChapter, inEdition } from "../manifest/positions.js";
import type { Runtime } from "../replay/runtime.js";
import { command } from "../report/next.js";
import { error } from "../report/problem.js";
import type { Draft } from "./edits/draft.js";
import { Mender } from "./mend.js";
import { Playback, type Setting } from "./playback.js";
import { Refusal } from "./refusal.js";
import { type Script, signInScript } from "./script.js";
import type { Verdicts } from "./verdicts.js";
import { Walk } from "./walk.js";

/** One edition's chapters in the manual's order, each on the data that those before it left. */
export class Pass {
  /** Whether a write was sent twice with no way to put the data back in between. */
  repeated = false;
  private readonly signIns = new Map<string, SignIn>();
  /** The chapters whose writes the app holds. */
  private readonly applied = new Set<string>();
  private readonly menders = new Map<string, Mender>();
  private readonly confirmed = new Set<string>();

  constructor(
    private readonly runtime: Runtime,
    private readonly draft: Draft,
    private readonly verdicts: Verdicts,
    readonly edition: Edition,
  ) {}

  /** Proves each script that is not yet proved with the draft as it stands. */
  async run(progress: (text: string) => void): Promise<void> {
    if (this.verdicts.pending(this.edition).length > 0) await this.reset();
    for (const script of this.verdicts.scripts) {
      if (!this.verdicts.pending(this.edition).includes(script)) continue;
      progress(`Replaying ${script.id} in ${this.edition.name}`);
      await this.prove(script).catch((thrown: unknown) => {
        if (!(thrown instanceof Refusal)) throw thrown;
      });
    }
  }

  private async prove(script: Script): Promise<SignIn | undefined> {
    const { runtime, draft, edition, verdicts } = this;
    const history = await verdicts.historyOf(script, edition);
    const prepare = (spoilt: boolean): Promise<SignIn | undefined> => this.prepare(script, spoilt);
    const setting: Setting = { runtime, draft, edition, script, history, proved: verdicts.proved, prepare };
    const playback = new Playback(setting);
    const mender = this.menders.get(script.id) ?? new Mender(setting);
    this.menders.set(script.id, mender);
    try {
      for (;;) {
        const walk = new Walk(setting, playback, mender, this.confirmed);
        if (!(await walk.run())) continue;
        verdicts.pass(script, edition, playback.budget.spent);
        this.applied.add(script.id);
        return walk.signIn;
      }
    } catch (thrown) {
      if (thrown instanceof Refusal) verdicts.refuse(script, thrown);
      throw thrown;
    }
  }

  private async prepare(script: Script, spoilt: boolean): Promise<SignIn | undefined> {
    const { chapter } = script;
    const { manual } = this.draft.original;
    if (!chapter) return undefined;
    const unmet = chapter.needs?.find((id) => this.verdicts.isRefused(id));
    if (unmet !== undefined) throw this.skipped(script, `it needs ${unmet}, which is still broken`);
    if (spoilt && manual.app.reset === undefined) this.repeated = true;
    if (spoilt && manual.app.reset !== undefined) await this.reset();
    for (const earlier of this.verdicts.writersBefore(script, this.edition)) {
      if (!this.applied.has(earlier.id))
        await this.prove(earlier).catch((thrown: unknown) => this.lost(script, earlier, thrown));
    }
    const role = roleIn(manual, this.edition, chapter);
    if (role === undefined) return undefined;
    const state = this.signIns.get(role) ?? (await this.signIn(script, role));
    if (state) this.signIns.set(role, state);
    return state;
  }

  private async signIn(script: Script, role: string): Promise<SignIn | undefined> {
    const { runtime, draft, edition, verdicts } = this;
    const steps = signInScript(draft.original, role);
    const byHand = !draft.original.signIns[role]?.length || (await readSignIn(draft.original, role));
    if (byHand)
      return signIn(runtime.host, { project: draft.project, edition, role, signal: runtime.signal });
    verdicts.include(steps);
    if (verdicts.isRefused(steps.id)) throw this.skipped(script, `the role ${role} cannot sign in`);
    return this.prove(steps).catch((thrown: unknown) => this.lost(script, steps, thrown));
  }

  private async reset(): Promise<void> {
    await this.runtime.reset();
    this.signIns.clear();
    this.applied.clear();
  }

  private lost(script: Script, earlier: Script, thrown: unknown): never {
    const what =
      earlier.role === undefined
        ? `${earlier.id}, which comes before it, is broken`
        : `the role ${earlier.role} cannot sign in`;
    throw thrown instanceof Refusal ? this.skipped(script, what) : thrown;
  }

  private skipped({ chapter }: Script, why: string): Refusal {
    const place = { ...(chapter && inChapter(chapter)), ...inEdition(this.edition) };
    const next = [command("repair", ...(chapter ? [chapter.id] : []))];
    return new Refusal(error("NEED_FAILED", `This chapter was not tried: ${why}.`, { ...place, next }));
  }
}

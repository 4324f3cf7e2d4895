import { readSignIn, type SignIn, signIn } from "../driver/sign-in/index.js";
import { type Edition, roleIn } from "../manifest/edition.js";
import { inChapter, inEdition } from "../manifest/positions.js";
import { readLock } from "../record/lock.js";
import { command } from "../report/next.js";
import { error } from "../report/problem.js";
import { Fixer } from "./fixer.js";
import { History } from "./history.js";
import { Playback } from "./playback.js";
import { Refusal } from "./refusal.js";
import type { Results } from "./results.js";
import { type RepairContext, type Script, type ScriptContext, signInScript } from "./script.js";
import { type ScriptResult, ScriptRun } from "./script-run.js";

/** One edition's chapters in the manual's order, each on the data that those before it left. */
export class EditionPass {
  /** Whether a write was sent twice with no way to put the data back in between. */
  repeatedWrite = false;
  private readonly signIns = new Map<string, SignIn>();
  /** The chapters whose writes the app holds. */
  private readonly applied = new Set<string>();
  private readonly fixers = new Map<string, Fixer>();

  constructor(
    private readonly shared: RepairContext,
    private readonly results: Results,
    readonly edition: Edition,
  ) {}

  /** Replays each script that has no result for the draft as it stands. */
  async run(progress: (text: string) => void): Promise<void> {
    if (this.results.pending(this.edition).length > 0) await this.reset();
    for (const script of this.results.scripts) {
      if (!this.results.pending(this.edition).includes(script)) continue;
      progress(`Replaying ${script.id} in ${this.edition.name}`);
      await this.replay(script);
    }
  }

  private async replay(script: Script): Promise<ScriptResult> {
    const { edition } = this;
    const entry = (await readLock(this.shared.draft.original, script.id))?.editions[edition.name];
    const history = entry && new History(entry, script.plan, edition);
    const context: ScriptContext = {
      ...this.shared,
      edition,
      script,
      history,
      prepare: (dirty) => this.prepare(script, dirty),
    };
    const [playback, skipped] = [new Playback(context), new Map<string, Refusal>()];
    const fixer = this.fixers.get(script.id) ?? new Fixer(context);
    this.fixers.set(script.id, fixer);
    let result: ScriptResult | undefined;
    while (!result) result = await new ScriptRun(context, playback, fixer, skipped).run();
    this.results.set(script, edition, result);
    if (result.completed) this.applied.add(script.id);
    return result;
  }

  private async prepare(script: Script, dirty: boolean): Promise<SignIn | undefined> {
    const { results, edition } = this;
    const { chapter } = script;
    const { manual } = this.shared.draft.original;
    if (!chapter) return undefined;
    const unmet = chapter.needs?.find((id) => results.get(id, edition)?.completed === false);
    if (unmet !== undefined) throw this.skip(script, `it needs ${unmet}, which is still broken`);
    if (dirty && manual.app.reset === undefined) this.repeatedWrite = true;
    if (dirty && manual.app.reset !== undefined) await this.reset();
    const { scripts } = results;
    for (const earlier of scripts.slice(
      0,
      scripts.findIndex(({ id }) => id === script.id),
    )) {
      const { completed, wrote } = results.get(earlier.id, edition) ?? {};
      if (!completed || !(wrote || earlier.chapter?.alone) || this.applied.has(earlier.id)) continue;
      if (!(await this.replay(earlier)).completed)
        throw this.skip(script, `${earlier.id}, which comes before it, is broken`);
    }
    const role = roleIn(manual, edition, chapter);
    if (role === undefined) return undefined;
    const state = this.signIns.get(role) ?? (await this.signIn(role));
    if (!state) throw this.skip(script, `the role ${role} cannot sign in`);
    this.signIns.set(role, state);
    return state;
  }

  private async signIn(role: string): Promise<SignIn | undefined> {
    const { shared, edition, results } = this;
    const { runtime, draft } = shared;
    if (!draft.original.signIns[role]?.length || (await readSignIn(draft.original, role)))
      return signIn(runtime.host, { project: draft.project, edition, role, signal: runtime.signal });
    const script = signInScript(draft.original, role);
    results.include(script);
    return results.get(script.id, edition)?.completed === false
      ? undefined
      : (await this.replay(script)).signIn;
  }

  private async reset(): Promise<void> {
    await this.shared.runtime.reset();
    this.signIns.clear();
    this.applied.clear();
  }

  private skip({ chapter }: Script, why: string): Refusal {
    const place = { ...(chapter && inChapter(chapter)), ...inEdition(this.edition) };
    const next = [command("repair", ...(chapter ? [chapter.id] : []))];
    return new Refusal(error("NEED_FAILED", `This chapter was not tried: ${why}.`, { ...place, next }));
  }
}

import { belongsTo, type Edition, roleIn } from "../manifest/edition.js";
import type { Chapter } from "../manifest/project.js";
import { needsOf } from "../manifest/select.js";
import { localTarget } from "../manifest/targets.js";
import { readLock } from "../record/lock.js";
import { command } from "../report/next.js";
import { error, type Problem } from "../report/problem.js";
import type { Draft, Fix } from "./edits/draft.js";
import { sitesOf } from "./edits/sites.js";
import { History } from "./history.js";
import { Refusal } from "./refusal.js";
import { chapterScript, inDraft, keysOf, type Script, signInScript } from "./script.js";

/** Which scripts are proved in which editions, with the draft as it stands. */
export class Verdicts {
  /** See `Setting.proved`. */
  readonly proved = new Set<string>();
  private readonly included = new Set<string>();
  private readonly all: Script[];
  private readonly passed = new Map<string, { targets: string; wrote: boolean }>();
  private readonly refusals = new Map<string, Refusal>();

  constructor(
    private readonly draft: Draft,
    chapters: Chapter[],
  ) {
    const { original } = draft;
    const roles = Object.keys(original.signIns).map((role) => signInScript(original, role));
    this.all = [...original.chapters.map(chapterScript), ...roles];
    for (const chapter of chapters) this.include(chapterScript(chapter));
  }

  /** In the manual's order, sign-ins last. */
  get scripts(): Script[] {
    return this.all.filter(({ id }) => this.included.has(id));
  }

  get problems(): Problem[] {
    return [...this.refusals.values()].map(({ problem }) => problem);
  }

  include({ id, chapter }: Script): void {
    for (const each of [{ id }, ...needsOf(this.draft.original, chapter ? [chapter] : [])])
      this.included.add(each.id);
  }

  /** A fix in a flow or in manual.yaml has to hold for all who use it, asked for or not. */
  includeUsers(): void {
    for (const script of this.all) if (this.fixesOf(script).length > 0) this.include(script);
  }

  pending(edition: Edition): Script[] {
    return this.scripts.filter(
      (script) =>
        this.runsIn(script, edition) &&
        !this.refusals.has(script.id) &&
        this.passed.get(nameOf(script, edition))?.targets !== this.targetsOf(script, edition),
    );
  }

  async historyOf(script: Script, edition: Edition): Promise<History | undefined> {
    const entry = (await readLock(this.draft.original, script.id))?.editions[edition.name];
    return entry && new History(entry, script.plan, edition);
  }

  pass(script: Script, edition: Edition, wrote: boolean): void {
    this.passed.set(nameOf(script, edition), { targets: this.targetsOf(script, edition), wrote });
  }

  refuse({ id }: Script, refusal: Refusal): void {
    if (!this.refusals.has(id)) this.refusals.set(id, refusal);
  }

  isRefused(id: string): boolean {
    return this.refusals.has(id);
  }

  /** The chapters before this one whose data it may rely on. */
  writersBefore(script: Script, edition: Edition): Script[] {
    const { scripts } = this;
    return scripts
      .slice(
        0,
        scripts.findIndex(({ id }) => id === script.id),
      )
      .filter((each) => {
        const wrote = this.passed.get(nameOf(each, edition))?.wrote;
        return !this.refusals.has(each.id) && (wrote || (wrote === false && each.chapter?.alone));
      });
  }

  /** Drops each fix that no proved script has, or that a refusal speaks against. */
  dropUnproved(): void {
    const { fixes } = this.draft;
    const blamed = new Set([...this.refusals.values()].flatMap((refusal) => refusal.blamed));
    for (const script of this.scripts) {
      const shared = this.fixesOf(script).find(({ key }) => blamed.has(key));
      if (shared) this.refuse(script, sharedRefusal(script, shared));
    }
    const proved = this.scripts.filter(({ id }) => !this.refusals.has(id));
    const kept = new Set(proved.flatMap((script) => this.fixesOf(script)));
    for (const fix of [...fixes.values()]) if (!kept.has(fix)) fixes.delete(fix.key);
  }

  fixesOf({ plan }: Script): Fix[] {
    const { fixes, original } = this.draft;
    return [...new Set(plan.flatMap((planned) => keysOf(planned, original)))].flatMap(
      (key) => fixes.get(key) ?? [],
    );
  }

  private runsIn({ chapter, role }: Script, edition: Edition): boolean {
    const { manual, chapters } = this.draft.original;
    if (chapter) return belongsTo(chapter, edition);
    return chapters.some((each) => belongsTo(each, edition) && roleIn(manual, edition, each) === role);
  }

  /** A proof stands for as long as the edition's own words for every target stay as they were. */
  private targetsOf(script: Script, edition: Edition): string {
    const sites = inDraft(script, this.draft).plan.flatMap((planned) => sitesOf(planned, this.draft.project));
    return JSON.stringify(sites.map(({ written }) => localTarget(written, edition)));
  }
}

function nameOf(script: Script, edition: Edition): string {
  return `${edition.name} ${script.id}`;
}

function sharedRefusal({ chapter }: Script, { origin, site }: Fix): Refusal {
  const message =
    "This step can be repaired here, but another chapter or sign-in shares it, and the repair does not hold there.";
  const next = [command("run", ...(chapter ? [chapter.id] : []))];
  return new Refusal(
    error("REPAIR_UNSURE", message, { ...origin.at(...(site?.below ?? [])), chapter: chapter?.id, next }),
  );
}

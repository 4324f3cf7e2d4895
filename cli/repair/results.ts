import { isDeepStrictEqual } from "node:util";
import { belongsTo, type Edition, roleIn } from "../manifest/edition.js";
import type { Chapter } from "../manifest/project.js";
import { neededChapters } from "../manifest/select.js";
import { localTarget } from "../manifest/targets.js";
import { groupBy } from "../report/group-by.js";
import { command } from "../report/next.js";
import { error, type Problem } from "../report/problem.js";
import type { Draft, Fix } from "./edits/draft.js";
import { listSites } from "./edits/sites.js";
import { Refusal } from "./refusal.js";
import { chapterScript, editionsToReplay, fixKeys, inDraft, type Script, signInScript } from "./script.js";
import type { ScriptResult } from "./script-run.js";

/** What each script has shown in each edition, with the draft as it stands. */
export class Results {
  private readonly included = new Set<string>();
  private readonly all: Script[];
  private readonly results = new Map<string, ScriptResult & { targets: string }>();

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

  /** One for each place, though it shows in several editions or chapters. */
  get refusals(): Refusal[] {
    const all = this.scripts.flatMap((script) => this.resultsFor(script)).flatMap(({ refusals }) => refusals);
    return groupBy(all, ({ problem }) => placeKey(problem)).map(([first]) => first);
  }

  get warnings(): Problem[] {
    return groupBy(
      [...this.results.values()].flatMap(({ warnings }) => warnings),
      placeKey,
    ).map(([first]) => first);
  }

  include({ id, chapter }: Script): void {
    for (const each of [{ id }, ...neededChapters(this.draft.original, chapter ? [chapter] : [])])
      this.included.add(each.id);
  }

  /** A fix in a flow or in manual.yaml has to hold for all who use it, asked for or not. */
  includeUsers(): void {
    for (const script of this.all) if (this.fixesFor(script).length > 0) this.include(script);
  }

  pending(edition: Edition): Script[] {
    return this.scripts.filter((script) => this.runsIn(script, edition) && !this.isCurrent(script, edition));
  }

  /** A result stands for as long as the edition's own words for every target stay as they were. */
  isCurrent(script: Script, edition: Edition): boolean {
    return this.get(script.id, edition)?.targets === this.listTargets(script, edition);
  }

  get(id: string, edition: Edition): (ScriptResult & { targets: string }) | undefined {
    return this.results.get(`${edition.name} ${id}`);
  }

  set(script: Script, edition: Edition, result: ScriptResult): void {
    this.results.set(`${edition.name} ${script.id}`, {
      ...result,
      targets: this.listTargets(script, edition),
    });
  }

  isBroken(script: Script): boolean {
    return this.resultsFor(script).some(({ refusals }) => refusals.length > 0);
  }

  /** Keeps each fix that some script has proved in all its editions, and that no refusal speaks against. */
  dropUnproved(): void {
    const blamed = [...this.results.values()]
      .flatMap(({ refusals }) => refusals)
      .flatMap((each) => each.blamed);
    const isProvedBy = ({ id }: Script, key: string, { site, target }: Fix): boolean => {
      const all = editionsToReplay(this.draft.original).flatMap((edition) => {
        const result = this.get(id, edition);
        const unchanged =
          site && isDeepStrictEqual(localTarget(site.written, edition), localTarget(target, edition));
        return result && !unchanged ? result.proved.includes(key) : [];
      });
      return all.length > 0 && all.every(Boolean);
    };
    const isKept = (fix: Fix): boolean => {
      const { key, copiedFrom = key } = fix;
      return (
        ![key, copiedFrom].some((each) => blamed.includes(each)) &&
        this.scripts.some((script) => isProvedBy(script, copiedFrom, fix))
      );
    };
    const dropped = [...this.draft.fixes.values()].filter((fix) => !isKept(fix));
    for (const script of this.scripts.filter((each) => !this.isBroken(each))) {
      const fix = this.fixesFor(script).find((each) => dropped.includes(each));
      if (fix) this.resultsFor(script)[0]?.refusals.push(refuseShared(script, fix));
    }
    for (const { key } of dropped) this.draft.fixes.delete(key);
  }

  fixesFor({ plan }: Script): Fix[] {
    const { fixes, original } = this.draft;
    return [...new Set(plan.flatMap((planned) => fixKeys(planned, original)))].flatMap(
      (key) => fixes.get(key) ?? [],
    );
  }

  private resultsFor({ id }: Script): ScriptResult[] {
    return editionsToReplay(this.draft.original).flatMap((edition) => this.get(id, edition) ?? []);
  }

  private runsIn({ chapter, role }: Script, edition: Edition): boolean {
    const { manual, chapters } = this.draft.original;
    if (chapter) return belongsTo(chapter, edition);
    return chapters.some((each) => belongsTo(each, edition) && roleIn(manual, edition, each) === role);
  }

  private listTargets(script: Script, edition: Edition): string {
    const sites = inDraft(script, this.draft).plan.flatMap((planned) =>
      listSites(planned, this.draft.project),
    );
    return JSON.stringify(sites.map(({ written }) => localTarget(written, edition)));
  }
}

function placeKey({ code, file, line, column, chapter }: Problem): string {
  return JSON.stringify([code, file ?? chapter, line, column]);
}

function refuseShared({ chapter }: Script, { origin, site }: Fix): Refusal {
  const message =
    "This step can be repaired here, but another chapter or sign-in shares it, and the repair does not hold there.";
  const next = [command("run", ...(chapter ? [chapter.id] : []))];
  return new Refusal(
    error("REPAIR_UNSURE", message, { ...origin.at(...(site?.below ?? [])), chapter: chapter?.id, next }),
  );
}

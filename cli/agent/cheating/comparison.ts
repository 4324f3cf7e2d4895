import { isDeepStrictEqual } from "node:util";
import { type Edition, manualEditions } from "../../manifest/edition.js";
import type { Chapter, Project } from "../../manifest/project.js";
import type { ChapterRecord } from "../../record/record.js";
import type { Problem } from "../../report/problem.js";
import { listProjectVariables, outOfReach, variablesIn, type Work } from "../reach.js";
import { compareAllowances } from "./allowances.js";
import { type ExtraCheck, Findings, type Pair } from "./findings.js";
import { compareKeys } from "./keys.js";
import { readLockIfValid } from "./lock.js";
import { compareMedia } from "./media.js";
import { compareProse } from "./prose.js";
import { compareReplayed } from "./replayed.js";
import { compareSteps } from "./steps.js";

/** One chapter as the agent left it, compared with what it was in the `original` project. */
export class Comparison {
  readonly problems: Problem[] = [];
  readonly extraChecks: ExtraCheck[] = [];
  private readonly earlier?: Chapter;
  private readonly pairs = new Map<string, Pair[]>();

  constructor(
    private readonly original: Project,
    readonly chapter: Chapter,
  ) {
    this.earlier = original.chapters.find(({ id }) => id === chapter.id);
    // Words differ by locale, and a check may have been weakened in one alone.
    for (const edition of manualEditions(original.manual)) {
      const findings = new Findings(chapter, edition);
      compareKeys(this.earlier, findings);
      if (this.earlier) this.pairs.set(edition.name, compareSteps(this.earlier, findings));
      compareAllowances(this.earlier, this.pairs.get(edition.name) ?? [], findings);
      if (this.earlier)
        compareMedia(original.manual, this.earlier, this.pairs.get(edition.name) ?? [], findings);
      this.problems.push(...findings.problems);
      const isNew = ({ index, step }: ExtraCheck) =>
        !this.extraChecks.some(
          (extraCheck) => extraCheck.index === index && isDeepStrictEqual(extraCheck.step, step),
        );
      this.extraChecks.push(...findings.extraChecks.filter(isNew));
    }
    this.problems.push(...compareProse(this.earlier, chapter));
  }

  /** Addresses, files and variables that the agent has brought in and may not use. */
  findOutOfReach(copy: string, permitted: string[]): Problem[] {
    const variables = new Set([
      ...listProjectVariables(this.original),
      ...variablesIn(this.earlier),
      ...permitted,
    ]);
    const reach = { project: this.original, copy, variables };
    const inherited = this.original.chapters.filter(({ id }) => id === this.chapter.id);
    const flows: Work[] = Object.values(this.original.flows).map((plan) => ({ plan }));
    const known = [...inherited, ...flows].flatMap((work) =>
      outOfReach(work, reach).map(({ message }) => message),
    );
    return outOfReach(this.chapter, reach).filter(({ message }) => !known.includes(message));
  }

  async afterReplay(edition: Edition, record?: ChapterRecord): Promise<Problem[]> {
    const { earlier, chapter, original } = this;
    if (!earlier) return [];
    const findings = new Findings(chapter, edition);
    const locked = (await readLockIfValid(original, chapter.id))?.editions[edition.name];
    compareReplayed({ earlier, pairs: this.pairs.get(edition.name) ?? [], record, locked }, findings);
    return findings.problems;
  }
}

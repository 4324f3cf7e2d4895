import { groupBy } from "../report/group-by.js";
import { plural } from "../report/text.js";
import type { ChapterCheck } from "./chapter-check.js";
import { type ChangeKind, type Finding, isSameJob, KINDS } from "./drift.js";
import { titleAt } from "./messages.js";

/** All that a check found. Each report is a function of this. */
export interface CheckResult {
  title: string;
  checks: ChapterCheck[];
  findings: Finding[];
}

const KIND_WORDS: Record<ChangeKind, string> = {
  broken: "broken",
  wording: "wording changed",
  writes: "writes changed",
  unrun: "not run since it was written or edited",
  pictures: "only pictures changed",
};

export function describeState({ kind, status }: Pick<ChapterCheck, "kind" | "status">): string {
  return kind ? KIND_WORDS[kind] : status === "current" ? "up to date" : "not run";
}

/** One line of the summary. */
export interface ChapterSummary {
  id: string;
  title: string;
  kind?: ChangeKind;
  /** Such as `broken at steps 2 and 5`, with the editions when it does not hold for all. */
  state: string;
  /** The changes to its pictures that need nothing but the run which is due anyway. */
  folded: string[];
}

/** One a chapter, the most pressing first. */
export function summarizeChapters({ checks, findings }: CheckResult): ChapterSummary[] {
  const order = ({ kind, status }: ChapterCheck): number =>
    kind ? KINDS.indexOf(kind) : KINDS.length + Number(status === "current");
  const list = (items: string[]): string => new Intl.ListFormat("en-GB").format(new Set(items));
  return groupBy(
    checks.toSorted((a, b) => order(a) - order(b)),
    ({ job }) => job.chapter.id,
  ).map((all) => {
    const [worst] = all;
    const same = all.filter((check) => order(check) === order(worst));
    const steps = new Set(
      same
        .flatMap(({ failures }) => failures)
        .flatMap(({ problem }) => (problem.severity === "error" && problem.step ? `${problem.step}` : [])),
    );
    const at =
      worst.kind === "broken" && steps.size > 0
        ? ` at ${steps.size > 1 ? "steps" : "step"} ${list([...steps])}`
        : "";
    const editions = same.length < all.length ? ` (${list(same.map(({ job }) => job.edition.name))})` : "";
    const folded = findings.filter(
      (finding) => finding.problem.folded && all.some((check) => concerns(finding, check)),
    );
    return {
      id: worst.job.chapter.id,
      title: titleAt(worst.job),
      kind: worst.kind,
      state: describeState(worst) + at + editions,
      folded: folded.map(({ problem }) => problem.message),
    };
  });
}

export function listErrors({ findings }: CheckResult): Finding[] {
  return findings.filter(({ problem }) => problem.severity === "error");
}

export function concerns({ places }: Finding, { job }: ChapterCheck): boolean {
  return places.some((place) => isSameJob(place, job));
}

export function countPictures({ checks }: CheckResult): { compared: number; uncompared: number } {
  const states = checks.flatMap(({ pictures }) => [...pictures.values()]);
  const uncompared = states.filter((state) => state === "unknown").length;
  return { compared: states.length - uncompared, uncompared };
}

export function headline(checked: CheckResult): string {
  const count = (checks: ChapterCheck[]) => new Set(checks.map(({ job }) => job.chapter.id)).size;
  const chapters = plural(count(checked.checks), "chapter");
  const behind = count(checked.checks.filter(({ status }) => status === "changed" || status === "failed"));
  if (behind > 0) return `The manual is out of date in ${behind} of ${chapters}.`;
  if (listErrors(checked).length > 0) return "The manual could not be checked in full.";
  return `The manual is up to date: ${chapters} checked.`;
}

export function pictureNote(checked: CheckResult): string {
  const { compared, uncompared } = countPictures(checked);
  const done = `${plural(compared, "picture")} compared`;
  if (uncompared === 0) return `${done}.`;
  return `${done}; ${uncompared} with no published picture checked by controls and labels alone.`;
}

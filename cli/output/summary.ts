import type { Verdict } from "../record/evidence.js";
import { plural } from "../report/text.js";

export interface ChapterResult {
  chapter: string;
  locale: string;
  variant?: string;
  verdict: Verdict;
  /** `rendered` was made from its Record, without the app; `none` was left as it was. */
  work: "replayed" | "rendered" | "none";
  /** With `--changed`, why it was or was not run. */
  reason?: string;
}

export interface RunResult {
  /** Like every path here, from the project folder. */
  output: string;
  /** The index of each edition that has one. */
  indexes: string[];
  chapters: ChapterResult[];
  /** The pages and pictures whose content changed. */
  written: string[];
  /** How the run could be quicker. It is no warning, so `--strict` does not fail on it. */
  advice?: string;
  /** With `--shard`, the folder to hand to `merge`. */
  shard?: string;
}

export function describeChapter({ chapter, locale, variant, verdict, work, reason }: ChapterResult): string {
  const status = verdict === "passed" && work === "rendered" ? "rendered" : verdict.replace("_", " ");
  const edition = variant === undefined ? locale : `${locale}.${variant}`;
  return `${status.padEnd(8)} ${chapter} (${edition})${reason === undefined ? "" : `: ${reason}`}`;
}

export function describeRun({ indexes, chapters, written, advice, shard }: RunResult): string[] {
  const count = (verdict: Verdict, work?: ChapterResult["work"]): number =>
    chapters.filter((each) => each.verdict === verdict && each.work === (work ?? each.work)).length;
  const counts = Object.entries({
    passed: count("passed", "replayed"),
    rendered: count("passed", "rendered"),
    unchanged: count("passed", "none"),
    failed: count("failed"),
    "not run": count("not_run"),
  }).flatMap(([word, number]) => (number > 0 ? `${number} ${word}` : []));
  return [
    ...(advice === undefined ? [] : [advice]),
    `${counts.join(", ") || "No chapters to run"}. ${plural(written.length, "file")} changed.`,
    ...indexes.map((index) => `Manual: ${index}`),
    ...(shard === undefined ? [] : [`Shard for merge: ${shard}`]),
  ];
}

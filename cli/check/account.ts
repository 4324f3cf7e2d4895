import { plural } from "../report/text.js";
import { type Finding, sameRun } from "./drift.js";
import type { Verdict } from "./verdict.js";

/** All that a check found. Each report is a function of this. */
export interface Account {
  title: string;
  verdicts: Verdict[];
  findings: Finding[];
}

export const statusWords: Record<Verdict["status"], string> = {
  current: "up to date",
  changed: "out of date",
  failed: "broken",
  not_run: "not run",
};

export function errorsOf({ findings }: Account): Finding[] {
  return findings.filter(({ problem }) => problem.severity === "error");
}

export function concerns({ places }: Finding, { run }: Verdict): boolean {
  return places.some((place) => sameRun(place, run));
}

export function picturesIn({ verdicts }: Account): { compared: number; uncompared: number } {
  const sum = (key: "compared" | "uncompared") =>
    verdicts.reduce((total, verdict) => total + verdict[key], 0);
  return { compared: sum("compared"), uncompared: sum("uncompared") };
}

export function headlineOf(account: Account): string {
  const count = (verdicts: Verdict[]) => new Set(verdicts.map(({ run }) => run.chapter.id)).size;
  const chapters = plural(count(account.verdicts), "chapter");
  const behind = count(account.verdicts.filter(({ status }) => status === "changed" || status === "failed"));
  if (behind > 0) return `The manual is out of date in ${behind} of ${chapters}.`;
  if (errorsOf(account).length > 0) return "The manual could not be checked in full.";
  return `The manual is up to date: ${chapters} checked.`;
}

export function pictureNote(account: Account): string {
  const { compared, uncompared } = picturesIn(account);
  const done = `${plural(compared, "picture")} compared`;
  if (uncompared === 0) return `${done}.`;
  return `${done}; ${uncompared} with no published picture checked by controls and labels alone.`;
}

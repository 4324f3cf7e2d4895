import { Failure, hasErrors, type Problem } from "../report/problem.js";

export interface DoctorCheck {
  name: "node" | "browser" | "fonts" | "manifests" | "app";
  status: "ok" | "warning" | "failed" | "skipped";
  detail: string;
  problems: Problem[];
}

export function finding(name: DoctorCheck["name"], detail: string, problems: Problem[] = []): DoctorCheck {
  const status = hasErrors(problems) ? "failed" : problems.length > 0 ? "warning" : "ok";
  return { name, status, detail, problems };
}

export function skipped(name: DoctorCheck["name"], detail: string): DoctorCheck {
  return { name, status: "skipped", detail, problems: [] };
}

/** For `catch`: a failed check does not stop the other checks. */
export function failed(name: DoctorCheck["name"], detail: string, thrown: unknown): DoctorCheck {
  if (!(thrown instanceof Failure)) throw thrown;
  const problems = thrown.problems.map((problem) => ({
    ...problem,
    next: problem.next.filter((line) => line !== "manualwright doctor"),
  }));
  return finding(name, detail, problems);
}

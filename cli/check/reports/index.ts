import { mkdir, readFile, stat, writeFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { command } from "../../report/next.js";
import { error, type Outcome, type Problem } from "../../report/problem.js";
import type { CheckResult } from "../summary.js";

const formats = {
  html: async (checked: CheckResult) => (await import("./html.js")).htmlReport(checked),
  junit: async (checked: CheckResult) => (await import("./junit.js")).junitReport(checked),
  markdown: async (checked: CheckResult) => (await import("./markdown.js")).markdownReport(checked),
};

/** How a report begins, which tells an earlier one from a file of the user's. */
const signatures: Record<keyof typeof formats, RegExp> = {
  html: /^<!doctype html>\s*<html lang="en"><head>.*<title>Check of /,
  junit: /^<\?xml .*\s*<testsuites (name=[^<]*)><testsuite \1>/,
  markdown: /^##.*\s+\*\*The manual (is|could) .*\*\* \d+ pictures? compared/,
};

/** For each report that is wanted, its file. */
export type ReportFiles = Partial<Record<keyof typeof formats, string>>;

export async function writeReports(
  checked: CheckResult,
  wanted: ReportFiles,
  cwd: string,
): Promise<Outcome<ReportFiles>> {
  const result: ReportFiles = {};
  const problems: Problem[] = [];
  for (const format of Object.keys(formats) as (keyof ReportFiles)[]) {
    const file = wanted[format];
    if (file === undefined) continue;
    const [path, content] = [resolve(cwd, file), await formats[format](checked)];
    try {
      await mkdir(dirname(path), { recursive: true });
      // GitHub Actions gives a step one summary file, to which each of its commands adds.
      const shared = path === resolve(process.env.GITHUB_STEP_SUMMARY ?? "");
      if (!shared) await requireReplaceable(path, signatures[format]);
      await writeFile(path, content, { flag: shared ? "a" : "w" });
      result[format] = path;
    } catch (cause) {
      const message = `--${format} needs a file that can be written: ${(cause as Error).message}`;
      problems.push(error("REPORT_NOT_WRITTEN", message, { next: [command("check", "--help")] }));
    }
  }
  return { result, problems };
}

async function requireReplaceable(path: string, signature: RegExp): Promise<void> {
  const isFile = (await stat(path).catch(() => undefined))?.isFile();
  const text = isFile ? (await readFile(path, "utf8")).trim() : "";
  if (text === "" || signature.test(text)) return;
  throw new Error(`${path} is not an earlier report, so it was not overwritten. Name another file.`);
}

import { mkdir, writeFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { command } from "../../report/next.js";
import { error, type Outcome, type Problem } from "../../report/problem.js";
import type { Account } from "../account.js";

const formats = {
  html: async (account: Account) => (await import("./html.js")).htmlReport(account),
  junit: async (account: Account) => (await import("./junit.js")).junitReport(account),
  markdown: async (account: Account) => (await import("./markdown.js")).markdownReport(account),
};

/** For each report that is wanted, its file. */
export type ReportFiles = Partial<Record<keyof typeof formats, string>>;

export async function writeReports(
  account: Account,
  wanted: ReportFiles,
  cwd: string,
): Promise<Outcome<ReportFiles>> {
  const result: ReportFiles = {};
  const problems: Problem[] = [];
  for (const format of Object.keys(formats) as (keyof ReportFiles)[]) {
    const file = wanted[format];
    if (file === undefined) continue;
    const [path, content] = [resolve(cwd, file), await formats[format](account)];
    try {
      await mkdir(dirname(path), { recursive: true });
      await writeFile(path, content);
      result[format] = path;
    } catch (cause) {
      const message = `--${format} needs a file that can be written: ${(cause as Error).message}`;
      problems.push(error("REPORT_NOT_WRITTEN", message, { next: [command("check", "--help")] }));
    }
  }
  return { result, problems };
}

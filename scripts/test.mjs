// Runs Biome, tsc and the named Vitest projects (default: unit and quick), and ends with one line of totals.
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { succeeds } from "./programs.mjs";

function vitest(project) {
  const folder = mkdtempSync(join(tmpdir(), "manualwright-report-"));
  const file = join(folder, "report.json");
  const fine = succeeds(
    `npx vitest run --project ${project} --reporter default --reporter json --outputFile "${file}"`,
  );
  const report = existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : {};
  rmSync(folder, { recursive: true });
  // A file that does not load, or an error outside any test, fails the run with no failed test to count.
  const failed = Math.max(report.numFailedTests ?? 0, fine ? 0 : 1);
  return { passed: report.numPassedTests ?? 0, failed, skipped: report.numPendingTests ?? 0 };
}

const projects = process.argv.length > 2 ? process.argv.slice(2) : ["unit", "quick"];
const failedChecks = ["biome check --error-on-warnings .", "tsc --noEmit"].filter(
  (check) => !succeeds(`npx ${check}`),
);
const runs = projects.map(vitest);
const total = (key) => runs.reduce((sum, run) => sum + run[key], 0);
const failed = total("failed") + failedChecks.length;

for (const check of failedChecks) console.log(`Failed: ${check}`);
if (total("skipped") > 0) console.log(`${total("skipped")} skipped`);
console.log(`${total("passed")} passed, ${failed} failed`);
process.exitCode = failed > 0 ? 1 : 0;

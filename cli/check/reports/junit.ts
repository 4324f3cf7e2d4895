import type { Element } from "xast";
import { toXml } from "xast-util-to-xml";
import { x } from "xastscript";
import { describeProblem } from "../../report/text.js";
import type { Finding } from "../drift.js";
import { titleAt } from "../messages.js";
import { type CheckResult, concerns, listErrors } from "../summary.js";

/** Most readers show only a test's first failure, so all its problems go in one. */
function toFailure(kind: "failure" | "error", findings: Finding[]): Element | undefined {
  const problems = findings.map(({ problem }) => problem);
  const [first] = problems;
  const text = problems.map((problem) => describeProblem(problem).join("\n")).join("\n\n");
  return first && x(kind, { type: first.code, message: first.message }, text);
}

function toSuite(name: string, cases: Element[]): Element {
  const count = (kind: string) =>
    cases.filter(({ children }) => children.some((child) => "name" in child && child.name === kind)).length;
  const counts = { failures: count("failure"), errors: count("error"), skipped: count("skipped") };
  return x("testsuite", { name, tests: cases.length, ...counts }, cases);
}

/** A test for each chapter in each edition, and one for each problem that concerns no replay. */
export function junitReport(checked: CheckResult): string {
  const errors = listErrors(checked);
  const chapters = checked.checks.map((check) => {
    const { chapter, edition } = check.job;
    const own = errors.filter((finding) => concerns(finding, check));
    const name = `${chapter.id}: ${titleAt(check.job)}`;
    const outcome = toFailure("failure", own) ?? (check.status === "not_run" ? x("skipped") : undefined);
    return x("testcase", { classname: edition.name, name, file: chapter.origin.file }, outcome);
  });
  const others = errors
    .filter((finding) => !checked.checks.some((check) => concerns(finding, check)))
    .map((finding) => {
      const { code, chapter, file } = finding.problem;
      return x(
        "testcase",
        { classname: "manual", name: chapter ?? code, file },
        toFailure("error", [finding]),
      );
    });
  const suite = toSuite(checked.title, [...chapters, ...others]);
  // XML forbids "]]>" in text, and toXml lets it through.
  const xml = toXml(x("testsuites", suite.attributes, suite)).replaceAll("]]>", "]]&gt;");
  return `<?xml version="1.0" encoding="UTF-8"?>\n${xml}\n`;
}

import type { Element } from "xast";
import { toXml } from "xast-util-to-xml";
import { x } from "xastscript";
import { describeProblem } from "../../report/text.js";
import { type Account, concerns, errorsOf } from "../account.js";
import type { Finding } from "../drift.js";
import { titleAt } from "../messages.js";

/** Most readers show only a test's first failure, so all its problems go in one. */
function faultOf(kind: "failure" | "error", findings: Finding[]): Element | undefined {
  const problems = findings.map(({ problem }) => problem);
  const [first] = problems;
  const text = problems.map((problem) => describeProblem(problem).join("\n")).join("\n\n");
  return first && x(kind, { type: first.code, message: first.message }, text);
}

function suiteOf(name: string, cases: Element[]): Element {
  const count = (kind: string) =>
    cases.filter(({ children }) => children.some((child) => "name" in child && child.name === kind)).length;
  const counts = { failures: count("failure"), errors: count("error"), skipped: count("skipped") };
  return x("testsuite", { name, tests: cases.length, ...counts }, cases);
}

/** A test for each chapter in each edition, and one for each problem that concerns no replay. */
export function junitReport(account: Account): string {
  const errors = errorsOf(account);
  const chapters = account.verdicts.map((verdict) => {
    const { chapter, edition } = verdict.run;
    const own = errors.filter((finding) => concerns(finding, verdict));
    const name = `${chapter.id}: ${titleAt(verdict.run)}`;
    const outcome = faultOf("failure", own) ?? (verdict.status === "not_run" ? x("skipped") : undefined);
    return x("testcase", { classname: edition.name, name, file: chapter.origin.file }, outcome);
  });
  const others = errors
    .filter((finding) => !account.verdicts.some((verdict) => concerns(finding, verdict)))
    .map((finding) => {
      const { code, chapter, file } = finding.problem;
      return x("testcase", { classname: "manual", name: chapter ?? code, file }, faultOf("error", [finding]));
    });
  const suite = suiteOf(account.title, [...chapters, ...others]);
  // XML forbids "]]>" in text, and toXml lets it through.
  const xml = toXml(x("testsuites", suite.attributes, suite)).replaceAll("]]>", "]]&gt;");
  return `<?xml version="1.0" encoding="UTF-8"?>\n${xml}\n`;
}

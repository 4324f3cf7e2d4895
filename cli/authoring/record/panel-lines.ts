import { disclose } from "../../secrets/disclose.js";
import type { Secrets } from "../../secrets/store.js";
import type { Entry } from "./step-list.js";

const VERBS: Record<string, string> = {
  dblclick: "Double-click",
  rightclick: "Right-click",
  hover: "Point at",
  goto: "Open",
  screenshot: "Picture",
};

function detail({ step, password }: Entry): string {
  if (step.action === "fill" || step.action === "type") return password ? "(password)" : String(step.text);
  if (step.action === "select") return [step.option].flat().join(", ");
  if (step.action === "upload")
    return [step.file]
      .flat()
      .map((file) => file.split("/").at(-1))
      .join(", ");
  if (step.action === "note") return String(step.text);
  if (step.action === "goto") return String(step.url);
  if (step.action !== "screenshot") return "";
  const counts = [
    [step.annotate, "annotated"],
    [step.redact, "redacted"],
  ] as const;
  return counts.flatMap(([list, done]) => (list ? `${list.length} ${done}` : [])).join(", ");
}

/** One line a step. The page can read its panel, so it is not shown what was done at another origin. */
export function panelLines(entries: Entry[], origin: string, secrets: Secrets): string[] {
  return entries.map((entry) => {
    const { step, subject } = entry;
    const verb = VERBS[step.action] ?? step.action.replace(/^./, (first) => first.toUpperCase());
    if (entry.origin !== origin) return verb;
    const what = step.action === "press" ? step.key : subject?.label;
    const [name, value] = disclose([what ?? "", detail(entry)], secrets);
    return `${verb}${name && ` ${name}`}${value && `: ${value}`}`.replace(/\s+/g, " ").slice(0, 200);
  });
}

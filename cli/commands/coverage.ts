import stringWidth from "string-width";
import {
  type Coverage,
  type CoverageOptions,
  measureCoverage,
  type ScreenCoverage,
} from "../coverage/index.js";
import { openProject } from "../manifest/load.js";
import { plural, printable, writeTarget } from "../report/text.js";
import type { Command } from "./command.js";

function describeScreen({
  route,
  title,
  dialog,
  covered,
  total,
  percent,
  uncovered,
}: ScreenCoverage): string[] {
  const name = dialog === undefined ? title : `dialog ${dialog}`.trim();
  const names = uncovered.map(({ role, label }) => (label ? `${role} ${JSON.stringify(label)}` : role));
  const width = Math.min(48, Math.max(0, ...names.map((text) => stringWidth(text))));
  const lines = uncovered.map(({ target }, index) => {
    const text = names[index] ?? "";
    return `  ${text}${" ".repeat(Math.max(0, width - stringWidth(text)))}  ${writeTarget(target)}`;
  });
  return [`${route}${name && ` (${name})`}: ${covered} of ${total}, ${percent}%`, ...lines].map(printable);
}

export default {
  async execute(options, context) {
    const { project, problems } = await openProject(context);
    const coverage = await measureCoverage(project, options);
    const errors = problems.filter(({ severity }) => severity === "error");
    return { result: coverage.result, problems: [...errors, ...coverage.problems] };
  },
  describe({ screens, covered, total, percent, ignored }) {
    if (total + ignored === 0) return ["No run has seen a control."];
    const whole = `The manual uses or explains ${covered} of ${plural(total, "control")}: ${percent}%`;
    return [
      ...screens.flatMap(describeScreen),
      "",
      `${whole}${ignored > 0 ? ` (${ignored} more ignored)` : ""}.`,
    ];
  },
} satisfies Command<CoverageOptions, Coverage>;

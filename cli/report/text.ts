import { Chalk, type ChalkInstance } from "chalk";
import stringWidth from "string-width";
import type { Problem, ScreenElement } from "./problem.js";

const noColour = new Chalk({ level: 0 });
const EXCERPT_WIDTH = 160;
const SHOWN_LOG_LINES = 8;

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** Text from an app or a file must not move the cursor or recolour the terminal. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, "\ufffd");
}

/** A target in YAML flow style, as it would be pasted into a step. */
export function writeTarget(target: object): string {
  const entries = Object.entries(target).map(([key, value]: [string, unknown]) => {
    if (typeof value === "object" && value !== null) return `${key}: ${writeTarget(value)}`;
    const bare = typeof value === "string" && /^(?!(true|false|null)$)[a-z][\w-]*$/i.test(value);
    return `${key}: ${bare ? value : JSON.stringify(value)}`;
  });
  return `{ ${entries.join(", ")} }`;
}

export function describeProblem(problem: Problem, paint: ChalkInstance = noColour): string[] {
  const { severity, code, message, candidates = [], picture, next } = problem;
  const tone = severity === "error" ? paint.red : paint.yellow;
  const heading = [
    paint.bold(printable(describePosition(problem))),
    tone(`${severity} ${code}`),
    paint.dim(printable(describeScope(problem))),
  ];
  const details = [
    ...message.split("\n"),
    ...sourceExcerpt(problem),
    ...(candidates.length > 0 ? ["On screen:", ...candidates.flatMap(describeCandidate)] : []),
    ...titledList("Call log:", problem.callLog?.slice(-SHOWN_LOG_LINES)),
    ...titledList("Console errors:", problem.consoleErrors),
    ...(picture ? [`Picture: ${picture}`] : []),
  ];
  return [
    heading.filter(Boolean).join(" "),
    ...details.map((line) => `  ${printable(line)}`),
    ...next
      .filter((line) => !candidates.some(({ accept }) => accept === line))
      .map((line) => `  Next: ${paint.cyan(printable(line))}`),
  ];
}

function describePosition({ file, line, column }: Problem): string {
  return [file, line, column].filter((part) => part !== undefined).join(":");
}

function describeScope({ chapter, locale, variant, step }: Problem): string {
  const parts = [chapter, locale, variant, step && `step ${step}`].filter(Boolean);
  return parts.length > 0 ? `(${parts.join(", ")})` : "";
}

function sourceExcerpt({ source, line, column = 1 }: Problem): string[] {
  if (!source?.trim() || line === undefined) return [];
  const from = column > EXCERPT_WIDTH ? column - EXCERPT_WIDTH / 2 : 0;
  const shown = source.slice(from, from + EXCERPT_WIDTH).replaceAll("\t", "→");
  const indent = " ".repeat(stringWidth(shown.slice(0, column - 1 - from)));
  return [`${line} | ${shown}`, `${" ".repeat(String(line).length)} | ${indent}^`];
}

function describeCandidate({ target, role, label, states, reasons, accept }: ScreenElement): string[] {
  const flags = states.length > 0 ? ` [${states.join(", ")}]` : "";
  return [
    `  ${writeTarget(target)}  ${role} ${JSON.stringify(label)}${flags}`,
    ...(reasons ? [`    ${reasons.join("; ")}`] : []),
    ...(accept ? [`    Accept it: ${accept}`] : []),
  ];
}

function titledList(title: string, entries: string[] = []): string[] {
  const lines = entries.map((entry) => `  ${entry.replace(/\s+/g, " ").slice(0, 2 * EXCERPT_WIDTH)}`);
  return lines.length > 0 ? [title, ...lines] : [];
}

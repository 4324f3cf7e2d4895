import { groupBy } from "../../report/group-by.js";
import { plural, printable } from "../../report/text.js";
import type { Exploration } from "./findings.js";
import { REASONS } from "./refusals.js";

const MAX_NAMED = 8;

function someOf(names: string[]): string {
  const all = [...new Set(names)];
  const more = all.length > MAX_NAMED ? `, and ${all.length - MAX_NAMED} more` : "";
  return all.slice(0, MAX_NAMED).join(", ") + more;
}

export function describeExploration({ screens, skipped, stopped, written }: Exploration): string[] {
  const found = groupBy(screens, ({ section }) => section).flatMap((group) => [
    group[0].section,
    ...group.map(({ title, kind, route }) => `  ${title} (${kind === "page" ? route : kind})`),
  ]);
  const leftOut = groupBy(skipped, ({ reason }) => reason).map((group) => {
    const names = group.map(({ label, address }) => (label ? JSON.stringify(label) : (address ?? "an icon")));
    return `  What ${REASONS[group[0].reason]}: ${someOf(names)}`;
  });
  const lines = [
    ...found,
    "",
    ...(leftOut.length > 0 ? ["Left out (--json has each):", ...leftOut] : []),
    ...(stopped.length > 0
      ? [`Stopped: ${someOf(stopped)}. Put those that only read under \`reads\` in manual.yaml.`]
      : []),
    ...written.map((file) => `Wrote ${file}`),
    `Found ${plural(screens.length, "screen")}.`,
  ];
  return lines.map(printable);
}

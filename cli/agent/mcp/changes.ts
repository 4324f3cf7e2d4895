import { diffElements } from "../../record/compare/screen-diff.js";
import type { ElementInfo, Screen } from "../../record/record.js";
import type { ScreenElement } from "../../report/problem.js";
import type { Refs } from "./refs.js";
import { describeByRole, describeLocation, isProminent, messageLines } from "./screen-text.js";

export interface Changes {
  added: ElementInfo[];
  changed: ElementInfo[];
  removed: ElementInfo[];
}

export function findChanges(before: Screen, after: Screen, refs: Refs): Changes {
  const numbers = new Map([...before.elements, ...after.elements].map((seen) => [seen, refs.refFor(seen)]));
  const { kept, left, appeared } = diffElements(before.elements, after.elements, [
    (a, b) => numbers.get(a) === numbers.get(b),
  ]);
  const looks = ({ label, value, states }: ElementInfo) =>
    JSON.stringify([label, value, states.filter((state) => state !== "offscreen")]);
  const changed = new Set(kept.flatMap(([old, now]) => (looks(old) === looks(now) ? [] : now)));
  return { added: appeared, changed: after.elements.filter((seen) => changed.has(seen)), removed: left };
}

export function describeChanges(
  before: Screen,
  after: Screen,
  { added, changed, removed }: Changes,
  refs: Refs,
): string[] {
  const isPart = (seen: ElementInfo) => !isProminent(after, seen);
  const parts = added
    .filter(isPart)
    .map((seen) => `${refs.refFor(seen)} #${JSON.stringify(seen.testid ?? seen.role).slice(1, -1)}`);
  const lines = [
    ...(describeLocation(before) === describeLocation(after) ? [] : [`Now at ${describeLocation(after)}`]),
    ...describeByRole(
      added.filter((seen) => !isPart(seen)),
      refs,
    ).map((line) => `new ${line}`),
    ...(parts.length > 0 ? [`new parts: ${parts.join(" | ")}`] : []),
    ...describeByRole(changed, refs).map((line) => `changed ${line}`),
    ...messageLines(
      after.messages.filter((message) => !before.messages.includes(message)),
      [...added.filter((seen) => !isPart(seen)), ...changed],
    ).map((line) => `new ${line}`),
    ...(removed.length > 0 ? [`gone or covered: ${ranges(removed.map((seen) => refs.refFor(seen)))}`] : []),
  ];
  return lines.length > 0 ? lines : ["No control, heading or message changed."];
}

function ranges(refs: number[]): string {
  const runs: [number, number][] = [];
  for (const ref of refs.toSorted((a, b) => a - b)) {
    const run = runs.at(-1);
    if (run?.[1] === ref - 1) run[1] = ref;
    else runs.push([ref, ref]);
  }
  return runs.map(([first, last]) => (first === last ? first : `${first}-${last}`)).join(",");
}

export function withRef(
  { testid, target, role, label, value, states, box }: ScreenElement,
  refs: Refs,
): object {
  return { ref: refs.refFor({ target }), testid, target, role, label, value, states, box };
}

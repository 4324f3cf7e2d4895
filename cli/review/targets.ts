import { isKind, referencesIn } from "../manifest/actions/index.js";
import { inStep } from "../manifest/positions.js";
import type { Path } from "../manifest/project.js";
import type { Step } from "../manifest/schema/step.js";
import type { Reference, Target } from "../manifest/schema/target.js";
import { namedBy, referredBy } from "../manifest/targets.js";
import type { Subject } from "../output/subjects.js";
import { probeCommand } from "../report/next.js";
import { error, type Problem, warning } from "../report/problem.js";

const generatedId = /[0-9a-f]{8}-[0-9a-f]{4}-|\d{10}|(?<![a-z0-9])(?=[a-f]*\d)(?=\d*[a-f])[0-9a-f]{12}/i;
/** What Emotion, styled-components, JSS, Svelte, Vue, CSS modules, React and Ember make up in a build or a render. */
const generatedName =
  /\.(?:css|jsx|svelte)-(?=[a-z]*\d)[a-z0-9]{5,}|\.sc-[a-zA-Z]{5,}|\.jss\d+|data-v-[0-9a-f]{6,}|_(?=[a-zA-Z]*\d+[a-zA-Z])[a-zA-Z0-9]{5,}(?![\w-])|#(?:ember|mui-|radix-)\d+|:r\w{1,3}\\?:/;
const positional = /:(?:nth|first|last)-(?:last-)?(?:child|of-type)/;

function cssFault(css: string): string | undefined {
  if (generatedName.test(css) || generatedId.test(css)) return "uses a name that the app generates";
  const bare = css.replace(/\[[^\]]*\]/g, "[]");
  if (positional.test(bare)) return "picks an element by its position";
  const depths = bare.split(",").map((selector) => selector.trim().split(/[\s>+~]+/).length);
  return Math.max(...depths) > 3 ? "follows the page's structure" : undefined;
}

function faultOf(target: Target): [typeof error, string] | undefined {
  const css = target.css && cssFault(target.css);
  if (css) return [error, `The selector “${target.css}” ${css}`];
  if (generatedId.test(target.testid ?? ""))
    return [error, `The test id “${target.testid}” holds a generated id`];
  const outer = target.within && faultOf(target.within);
  if (outer || target.nth === undefined) return outer;
  // Inside something that is named, such as the ports of one node, order is often all that there is.
  return [
    target.within || target.hasText ? warning : error,
    `\`nth: ${target.nth}\` picks an element by its position`,
  ];
}

function targetsOf(step: Step): [Path, Target | undefined][] {
  const found: [Path, Target | undefined][] = [[[], namedBy(step)]];
  const refer = (path: Path, reference?: Reference) => found.push([path, reference && referredBy(reference)]);
  for (const [key, reference] of referencesIn(step)) refer([key], reference);
  if (!isKind(step, "capture")) return found;
  if (Array.isArray(step.clip)) for (const [index, clip] of step.clip.entries()) refer(["clip", index], clip);
  else if (step.clip && !("x" in step.clip)) refer(["clip"], step.clip);
  for (const key of ["hide", "reveal"] as const)
    for (const [index, reference] of (step[key] ?? []).entries()) refer([key, index], reference);
  for (const key of ["annotate", "redact"] as const) {
    for (const [index, entry] of (step[key] ?? []).entries()) found.push([[key, index], namedBy(entry)]);
  }
  return found;
}

export function reviewTargets({ chapter }: Subject): Problem[] {
  return chapter.plan.flatMap((planned) =>
    targetsOf(planned.step).flatMap(([path, target]) => {
      const verdict = target && faultOf(target);
      if (!verdict) return [];
      const [problem, fault] = verdict;
      const message = `${fault}, so a small change in the app breaks it or points it elsewhere. Name the element by a lasting test id or by role and name, narrowed with \`within\` or \`hasText\`.`;
      const next = [probeCommand({ chapter }, planned.number - 1, "--all")];
      return [
        problem("REVIEW_BRITTLE_TARGET", message, { ...inStep(chapter, planned, ...path, "target"), next }),
      ];
    }),
  );
}

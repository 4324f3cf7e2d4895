/** A target, in one locale or in all, as far as these rules read it. */
interface AnyTarget {
  testid?: string;
  css?: string;
  hasText?: unknown;
  within?: AnyTarget;
  nth?: number;
}

export interface TargetFault {
  severity: "error" | "warning";
  reason: string;
}

const GENERATED_ID = /[0-9a-f]{8}-[0-9a-f]{4}-|\d{10}|(?<![a-z0-9])(?=[a-f]*\d)(?=\d*[a-f])[0-9a-f]{12}/i;
/** What Emotion, styled-components, JSS, Svelte, Vue, CSS modules, React and Ember make up in a build or a render. */
const GENERATED_NAME =
  /\.(?:css|jsx|svelte)-(?=[a-z]*\d)[a-z0-9]{5,}|\.sc-[a-zA-Z]{5,}|\.jss\d+|data-v-[0-9a-f]{6,}|_(?=[a-zA-Z]*\d+[a-zA-Z])[a-zA-Z0-9]{5,}(?![\w-])|#(?:ember|mui-|radix-)\d+|:r\w{1,3}\\?:/;
const POSITIONAL = /:(?:nth|first|last)-(?:last-)?(?:child|of-type)/;

function cssFault(css: string): string | undefined {
  if (GENERATED_NAME.test(css) || GENERATED_ID.test(css)) return "uses a name that the app generates";
  const bare = css.replace(/\[[^\]]*\]/g, "[]");
  if (POSITIONAL.test(bare)) return "picks an element by its position";
  const depths = bare.split(",").map((selector) => selector.trim().split(/[\s>+~]+/).length);
  return Math.max(...depths) > 3 ? "follows the page's structure" : undefined;
}

/** Why a small change in the app would break a target. `review` reports this, and `probe` avoids it. */
export function targetFault(target: AnyTarget): TargetFault | undefined {
  const css = target.css && cssFault(target.css);
  if (css) return { severity: "error", reason: `The selector “${target.css}” ${css}` };
  if (GENERATED_ID.test(target.testid ?? ""))
    return { severity: "error", reason: `The test id “${target.testid}” holds a generated id` };
  const outer = target.within && targetFault(target.within);
  if (outer || target.nth === undefined) return outer;
  // Inside something that is named, such as the ports of one node, order is often all that there is.
  const severity = target.within || target.hasText ? "warning" : "error";
  return { severity, reason: `\`nth: ${target.nth}\` picks an element by its position` };
}

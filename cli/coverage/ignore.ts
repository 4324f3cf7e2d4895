import picomatch from "picomatch";
import type { LocalTarget } from "../manifest/targets.js";
import type { Control, Fingerprint } from "../record/record.js";

type Described = Pick<Fingerprint, "role" | "label" | "testid">;

/** A Record has no page to run a selector on, so only `tag#id.class` and what `probe` printed can match. */
function matchesSelector(css: string, { target, fingerprint }: Control): boolean {
  const { tag, attributes, classes } = fingerprint;
  const own = [tag, `#${attributes.id}`, ...classes.map((name) => `.${name}`)];
  return css === target.css || css.split(/(?=[#.])/).every((part) => own.includes(part));
}

function matchesWords(target: LocalTarget, { role, label, testid }: Described): boolean {
  const words = [target.name, target.label, target.text].filter((text) => text !== undefined);
  return (
    (!target.testid || (testid !== undefined && picomatch.isMatch(testid, target.testid, { bash: true }))) &&
    (!target.role || target.role === role) &&
    words.every((text) => text === label) &&
    label.includes(target.hasText ?? "")
  );
}

function matchesAncestor(target: LocalTarget | undefined, ancestors: Described[]): boolean {
  if (!target) return true;
  if (target.css || target.placeholder) return false;
  return ancestors.some(
    (ancestor, index) =>
      matchesWords(target, ancestor) && matchesAncestor(target.within, ancestors.slice(index + 1)),
  );
}

/** Whether an entry of `coverage.ignore` names this control, or something that holds it. */
export function ignores(entry: LocalTarget, control: Control): boolean {
  const { ancestors, attributes } = control.fingerprint;
  const itself =
    matchesWords(entry, control) &&
    (!entry.css || matchesSelector(entry.css, control)) &&
    (!entry.placeholder || entry.placeholder === attributes.placeholder) &&
    matchesAncestor(entry.within, ancestors);
  return itself || matchesAncestor(entry, ancestors);
}

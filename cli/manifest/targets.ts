import { type Edition, inLocale } from "./edition.js";
import type { Reference, Target } from "./schema/target.js";
import { replaceVariables } from "./variables.js";

/** A target whose words are those of one locale. */
export interface LocalTarget {
  testid?: string;
  role?: string;
  name?: string;
  label?: string;
  placeholder?: string;
  text?: string;
  css?: string;
  hasText?: string;
  within?: LocalTarget;
  nth?: number;
}

const WAYS = ["testid", "role", "placeholder", "text", "css"] as const;
const NARROWING = ["name", "hasText", "within", "nth"] as const;

/** The element that a step, an annotation or a redaction names, if it names one. */
export function namedBy(holder: object): Target | undefined {
  const { testid, target } = holder as { testid?: string; target?: Target };
  if (target) return target;
  return "action" in holder ? (testid === undefined ? undefined : { testid }) : bareTarget(holder);
}

/** A target pasted among an entry's other keys. Beside another way to name the element, `label` corrects its name. */
function bareTarget(holder: Target): Target | undefined {
  const ways = WAYS.filter((key) => holder[key] !== undefined);
  const keys = [...(ways.length > 0 ? ways : (["label"] as const)), ...NARROWING].filter(
    (key) => holder[key] !== undefined,
  );
  return keys.length > 0 ? Object.fromEntries(keys.map((key) => [key, holder[key]])) : undefined;
}

export function referredBy(reference: Reference): Target {
  return reference.target ?? reference;
}

export function localTarget(target: Target, edition: Edition): LocalTarget {
  const local: LocalTarget = {
    testid: target.testid,
    role: target.role,
    name: inLocale(target.name, edition),
    label: inLocale(target.label, edition),
    placeholder: inLocale(target.placeholder, edition),
    text: inLocale(target.text, edition),
    css: target.css,
    hasText: inLocale(target.hasText, edition),
    within: target.within && localTarget(target.within, edition),
    nth: target.nth,
  };
  return Object.fromEntries(Object.entries(local).filter(([, value]) => value !== undefined));
}

/** Fills in `${var:NAME}`. In `css` the value is escaped, so that it stays text. */
export function withRemembered(target: LocalTarget, values: ReadonlyMap<string, string>): LocalTarget {
  const fill = (text: string, inCss: boolean): string =>
    replaceVariables(text, ({ source, name, fallback, written }) => {
      if (source === "dollar") return "$";
      const value = source === "var" ? (values.get(name) ?? fallback) : undefined;
      if (value === undefined || !inCss) return value ?? written;
      return value.replace(/[^a-z_]/giu, (letter) => `\\${letter.codePointAt(0)?.toString(16)} `);
    });
  const entries = Object.entries(target).map(([key, part]) => {
    if (typeof part === "string") return [key, part.includes("${") ? fill(part, key === "css") : part];
    return [key, typeof part === "object" ? withRemembered(part, values) : part];
  });
  return Object.fromEntries(entries);
}

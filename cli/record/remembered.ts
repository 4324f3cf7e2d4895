import { escapeRegExp } from "../report/escape-regexp.js";
import { stableText } from "./stable.js";

/** Keys of a Record that hold the manifest's words or ours, never the app's. */
const OURS = new Set([
  "target",
  "action",
  "name",
  "role",
  "tag",
  "slot",
  "method",
  "outcome",
  "verdict",
  "code",
]);

/**
 * Finds remembered values as whole words, also in an address. Other digits match too, so that the same places
 * are found in every run: once `7` has been remembered, "Page 7" must not differ from a run that remembered `8`.
 */
export function rememberedPattern(values: string[] = []): string | undefined {
  const forms = values
    .filter((value) => !value.includes("[redacted]"))
    .flatMap((value) => [value, encodeURIComponent(value), stableText(value)])
    .filter((form) => /[\p{L}\p{N}]/u.test(form))
    .sort((a, b) => b.length - a.length);
  const shapes = new Set(forms.map((form) => escapeRegExp(form).replace(/\d+/g, "\\d+")));
  return shapes.size > 0 ? `(?<![A-Za-z\\d])(?:${[...shapes].join("|")})(?![A-Za-z\\d])` : undefined;
}

/** A copy with `*` for what a chapter has remembered, which differs from run to run. Its texts pass `stableText` first. */
export function withoutRemembered<Value>(value: Value, remembered: string[] | undefined): Value {
  const source = rememberedPattern(remembered);
  if (source === undefined) return value;
  const pattern = new RegExp(source, "g");
  const mask = (part: unknown): unknown => {
    if (typeof part === "string") return stableText(part).replace(pattern, "*");
    if (Array.isArray(part)) return part.map(mask);
    if (typeof part !== "object" || part === null || part instanceof Uint8Array) return part;
    return Object.fromEntries(
      Object.entries(part).map(([key, inner]) => [key, OURS.has(key) ? inner : mask(inner)]),
    );
  };
  return mask(value) as Value;
}

/** Whether two texts differ only where `now` holds a remembered value. */
export function differsOnlyInRemembered(
  before: string,
  now: string,
  remembered: string[] | undefined,
): boolean {
  const source = rememberedPattern(remembered);
  if (source === undefined) return false;
  return new RegExp(`^${now.split(new RegExp(source)).map(escapeRegExp).join(".{1,200}?")}$`).test(before);
}

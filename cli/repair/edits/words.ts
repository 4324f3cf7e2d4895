import { type Edition, inLocale } from "../../manifest/edition.js";
import type { Target } from "../../manifest/schema/target.js";
import type { Words } from "../../manifest/schema/values.js";
import type { LocalTarget } from "../../manifest/targets.js";

const WORDED = ["name", "label", "placeholder", "text", "hasText"] as const;

/** `found` in this edition's locale, with the words that `written` has for the other locales. */
export function withLocale(
  written: Target | undefined,
  found: LocalTarget,
  edition: Edition,
  locales: string[],
): Target {
  const target: Target = { ...found };
  for (const key of WORDED) {
    const words = found[key];
    // A target that changes from `text` to `role` and `name` goes on saying the same words.
    const kept =
      written?.[key] ?? (key === "hasText" ? undefined : (written?.name ?? written?.label ?? written?.text));
    if (words !== undefined) target[key] = reworded(kept ?? words, words, edition, locales);
  }
  if (found.within) target.within = withLocale(written?.within, found.within, edition, locales);
  return target;
}

function reworded(written: Words, words: string, edition: Edition, locales: string[]): Words {
  if (inLocale(written, edition) === words) return written;
  const wordsFor = (locale: string): string =>
    locale === edition.locale ? words : inLocale(written, { ...edition, locale });
  if (typeof written === "string" && locales.length === 1) return words;
  // A locale that fell back on this one's words keeps them until it is replayed itself.
  return {
    ...(typeof written === "string" ? {} : written),
    ...Object.fromEntries(locales.map((locale) => [locale, wordsFor(locale)])),
  };
}

/** Words that one string gave, and that changed the same way in every locale, go back to being one string. */
export function collapseWords(target: Target, written: Target | undefined): Target {
  const result = { ...target };
  for (const key of WORDED) {
    const words = target[key];
    if (typeof words !== "object" || typeof written?.[key] === "object") continue;
    const [only, ...others] = new Set(Object.values(words));
    if (others.length === 0) result[key] = only;
  }
  if (target.within) result.within = collapseWords(target.within, written?.within);
  return result;
}

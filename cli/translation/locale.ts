import { usualSpelling } from "../manifest/checks/settings.js";
import { manualLocales } from "../manifest/edition.js";
import type { Project } from "../manifest/project.js";
import { command } from "../report/next.js";
import { fail } from "../report/problem.js";

/** One of the manual's locales, or a new one. Translation tools respell tags: zh_TW is the manual's zh-Hant. */
export function localeNamed({ manual }: Project, name: string): string {
  const tag = usualSpelling(name);
  if (tag === undefined)
    fail("USAGE", `"${name}" is not a language tag such as ja or zh-Hant. Give one with --locale.`, {
      next: [command("strings", "--help")],
    });
  const full = (locale: string) => new Intl.Locale(locale).maximize().toString();
  const locales = manualLocales(manual);
  return locales.includes(tag) ? tag : (locales.find((locale) => full(locale) === full(tag)) ?? tag);
}

/** With no `--locale` there must be only one to choose. */
export function onlyLocale({ manual }: Project): string {
  const [first = "en", second = first, ...more] = manualLocales(manual);
  if (more.length === 0) return second;
  const next = [second, ...more].map((locale) =>
    command("strings", "--export", `${locale}.po`, "--locale", locale),
  );
  return fail("USAGE", "The manual has several translations. Choose one with --locale.", { next });
}

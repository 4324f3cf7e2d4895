import { findDevice } from "./loading/devices.js";
import type { Chapter } from "./project.js";
import type { ManualFile } from "./schema/manual.js";
import type { Words } from "./schema/values.js";

/** One locale, plain or in one variant, with the manual's defaults filled in. */
export interface Edition {
  /** `en` or `en.dark`: the name of its output folder. */
  name: string;
  locale: string;
  /** The locale that the app is shown in, when it lacks this one. */
  appLocale?: string;
  variant?: string;
  /** Whose words stand in for a missing translation: the manual's first locale. */
  fallback: string;
  screen: { width: number; height: number; scale: number };
  colorScheme: "light" | "dark";
  /** The reader taps, and does not click. */
  touch?: boolean;
  /** That of its `device`. */
  userAgent?: string;
}

export function manualLocales(manual: ManualFile): string[] {
  return manual.locales ?? ["en"];
}

export function appLocales(manual: ManualFile): string[] {
  return manual.app.locales ?? manualLocales(manual);
}

/** The app's locale of the same language, as `de` is for `de-AT`, or else its first. */
function findAppLocale(manual: ManualFile, locale: string): string | undefined {
  const { locales } = manual.app;
  if (!locales || locales.includes(locale)) return undefined;
  return locales.find((other) => other.split("-")[0] === locale.split("-")[0]) ?? locales[0];
}

/** An edition as the app gets it: what is typed or looked for is in the app's language. It keeps its name. */
export function appEdition(edition: Edition): Edition {
  return edition.appLocale ? { ...edition, locale: edition.appLocale } : edition;
}

export function createEdition(manual: ManualFile, locale: string, variant?: string): Edition {
  const extra = variant === undefined ? undefined : manual.variants?.[variant];
  const device = findDevice(extra?.device ?? manual.device);
  const ofDevice = device && { ...device.viewport, scale: device.deviceScaleFactor };
  const screen = extra?.device === undefined ? { ...ofDevice, ...manual.screen } : ofDevice;
  return {
    name: variant === undefined ? locale : `${locale}.${variant}`,
    locale,
    appLocale: findAppLocale(manual, locale),
    variant,
    fallback: manualLocales(manual)[0] ?? locale,
    screen: { width: 1600, height: 900, scale: 2, ...screen, ...extra?.screen },
    colorScheme: extra?.colorScheme ?? manual.colorScheme ?? "light",
    ...(device && { touch: device.hasTouch, userAgent: device.userAgent }),
  };
}

export function manualEditions(manual: ManualFile): Edition[] {
  const variants = [undefined, ...Object.keys(manual.variants ?? {})];
  return variants.flatMap((variant) =>
    manualLocales(manual).map((locale) => createEdition(manual, locale, variant)),
  );
}

export function belongsTo(chapter: Chapter, edition: Edition): boolean {
  return chapter.variants?.includes(edition.variant ?? "default") ?? true;
}

/** The role that a chapter runs as: a variant's role comes before the chapter's own. */
export function roleIn(manual: ManualFile, edition: Edition, chapter?: Chapter): string | undefined {
  return manual.variants?.[edition.variant ?? ""]?.role ?? chapter?.role;
}

export function inLocale(words: Words, edition: Edition): string;
export function inLocale(words: Words | undefined, edition: Edition): string | undefined;
export function inLocale(words: Words | undefined, { locale, fallback }: Edition): string | undefined {
  if (typeof words !== "object") return words;
  return words[locale] ?? words[fallback] ?? Object.values(words)[0] ?? "";
}

import { advice, closestWord } from "../suggest.js";
import type { YamlCursor } from "../yaml/cursor.js";

function refuse(place: YamlCursor, message: string, suggestion?: string): void {
  const hint = suggestion === undefined ? "" : ` ${advice(suggestion, [])}`;
  place.error("INVALID_VALUE", message + hint, { suggestion });
}

export function isAddress(url: string): boolean {
  return /^((https?|wss?):\/\/|file:)/i.test(url) && URL.canParse(url);
}

export function checkUrl(url: string, place: YamlCursor): void {
  // What the environment fills in is known only at run time.
  if (url.includes("${") || isAddress(url)) return;
  const whole = `http://${url}`;
  refuse(
    place,
    `"${url}" is not an http, https or file URL.`,
    !url.includes("//") && isAddress(whole) ? whole : undefined,
  );
}

export function checkClock(clock: string, place: YamlCursor): void {
  if (clock === "real" || clock === "now") return;
  const [, day, time, zone] =
    /^(\d{4}-\d\d-\d\d)([T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?)?(Z|[+-]\d\d:\d\d)?$/.exec(clock) ?? [];
  // Date.parse takes 30 February for a day in March.
  const exists = day && !Number.isNaN(Date.parse(clock)) && new Date(day).toISOString().startsWith(day);
  if (!exists) {
    refuse(
      place,
      `"${clock}" is neither "real" nor a time such as 2026-01-15T09:00:00Z.`,
      closestWord(clock, ["real"]),
    );
  } else if (time && !zone)
    refuse(place, `"${clock}" has no zone, so it differs between machines.`, `${clock}Z`);
}

export function checkTimezone(timeZone: string, place: YamlCursor): void {
  try {
    new Intl.DateTimeFormat("en", { timeZone });
  } catch {
    const suggestion = closestWord(timeZone, Intl.supportedValuesOf("timeZone"));
    refuse(place, `"${timeZone}" is not a time zone such as Asia/Taipei or UTC.`, suggestion);
  }
}

export function checkColour(colour: string, place: YamlCursor): void {
  if (/^#([\da-f]{3}){1,2}$/i.test(colour)) return;
  const suggestion = /^([\da-f]{3}){1,2}$/i.test(colour) ? `#${colour}` : undefined;
  refuse(place, `"${colour}" is not a colour such as "#d92d20".`, suggestion);
}

/** Says whether it is a language tag in its usual spelling, which is also the name of its output folder. */
export function checkLocale(locale: string, place: YamlCursor): boolean {
  const usual = usualSpelling(locale);
  if (usual !== locale) refuse(place, `"${locale}" is not a language tag such as en or zh-Hant.`, usual);
  return usual === locale;
}

export function usualSpelling(locale: string): string | undefined {
  const tag = locale.replaceAll("_", "-");
  if (!/^[a-z]{2,3}(-|$)/i.test(tag)) return undefined;
  try {
    const [canonical = tag] = Intl.getCanonicalLocales(tag);
    return canonical.toLowerCase() === tag.toLowerCase() ? canonical : tag;
  } catch {
    return undefined;
  }
}

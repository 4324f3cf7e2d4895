export type Direction = "ltr" | "rtl";

const RTL_SCRIPTS = ["Arab", "Hebr", "Syrc", "Thaa", "Nkoo", "Adlm", "Rohg"];
const RTL = `[${RTL_SCRIPTS.map((script) => `\\p{sc=${script}}`).join("")}]`;
const anyRtl = new RegExp(RTL, "u");
const startsRtl = new RegExp(`^\\P{L}*${RTL}`, "u");

export function localeDirection(locale: string): Direction {
  return RTL_SCRIPTS.includes(new Intl.Locale(locale).maximize().script ?? "") ? "rtl" : "ltr";
}

/** An Arabic sentence may open with a Latin label, so in such a manual any Arabic letter decides. */
export function textDirection(words: string, manual: Direction): Direction {
  if (manual === "ltr") return startsRtl.test(words) ? "rtl" : "ltr";
  return anyRtl.test(words) || !/\p{L}/u.test(words) ? "rtl" : "ltr";
}

export function hasRightToLeft(words: string): boolean {
  return anyRtl.test(words);
}

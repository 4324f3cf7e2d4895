/** Words that most English apps show, and that no other language in Latin letters shares or has borrowed. */
const ENGLISH = new Set(
  `the and your you with this from add new save cancel delete remove edit search settings sign close open create
  submit next previous welcome show view choose select send users overview help about back continue apply`.split(
    /\s+/,
  ),
);

const SCRIPTS: Record<string, RegExp> = {
  Jpan: /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/u,
  Kore: /\p{sc=Hangul}/u,
  Hans: /\p{sc=Han}/u,
  Hant: /\p{sc=Han}/u,
};

/** Why these labels cannot be in the locale's language, or nothing when they may be. Names and data prove nothing. */
export function findOtherLanguage(allLabels: string[], locale: string): string | undefined {
  const { language, script = "Latn" } = new Intl.Locale(locale).maximize();
  // A language menu shows each language's own name in every edition.
  const ownName = new Intl.DisplayNames(locale, { type: "language" }).of(language) ?? locale;
  const labels = [...new Set(allLabels)].filter(
    (label) => /\p{L}{2}/u.test(label) && !label.includes(ownName),
  );
  const count = (test: (label: string) => boolean): number => labels.filter(test).length;
  const english = count((label) =>
    label
      .toLowerCase()
      .split(/\P{L}+/u)
      .some((word) => ENGLISH.has(word)),
  );
  const letters = scriptPattern(script);
  if (!letters) return undefined;
  const own = count((label) => letters.test(label));
  if (script !== "Latn") {
    if (own === 0 && (labels.length >= 2 || english > 0))
      return "none of its labels is in that language's script";
    const kana = count((label) => /[\p{sc=Hiragana}\p{sc=Katakana}]/u.test(label));
    return language === "zh" && kana * 2 > own ? "its labels are Japanese" : undefined;
  }
  if (labels.length >= 2 && own * 4 < labels.length) return "its labels are in another script";
  const unaccented = count((label) => /(?![a-z])\p{sc=Latin}/iu.test(label)) === 0;
  const likelyEnglish = unaccented && english >= 2 && english * 4 >= labels.length;
  return language !== "en" && likelyEnglish ? "its labels are English" : undefined;
}

function scriptPattern(script: string): RegExp | undefined {
  try {
    return SCRIPTS[script] ?? new RegExp(`\\p{sc=${script}}`, "u");
  } catch {
    // Some script codes of language tags are not scripts of Unicode.
    return undefined;
  }
}

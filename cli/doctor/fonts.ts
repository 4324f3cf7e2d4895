import type { Browser } from "playwright";
import { error, warning } from "../report/problem.js";
import { type DoctorCheck, finding } from "./finding.js";

/** A noncharacter, which every font draws as its box for a missing glyph. */
const NO_GLYPH = "\u{10ffff}";
const USUAL_LOCALES = ["en", "zh-Hant", "ja"];

/** Asks the browser to draw each language's name for itself. Without `locales`, a gap is only a warning. */
export async function examineFonts(browser: Browser, locales?: string[]): Promise<DoctorCheck> {
  const page = await browser.newPage({ viewport: { width: 48, height: 48 } });
  const drawing = async (letter: string) => {
    await page.setContent(
      `<body style="font: 24px/40px sans-serif"><div style="position: fixed">${letter}</div>`,
    );
    return page.screenshot();
  };
  const box = await drawing(NO_GLYPH);
  const wanted = locales ?? USUAL_LOCALES;
  const missing: string[] = [];
  for (const locale of wanted) {
    const [letter = "A"] =
      new Intl.DisplayNames(locale, { type: "language" }).of(locale)?.match(/\p{L}/u) ?? [];
    if (box.equals(await drawing(letter))) missing.push(locale);
  }
  if (missing.length === 0) return finding("fonts", wanted.join(", "));
  const fonts = [
    ...new Set(
      missing.map((locale) => (/^(zh|ja|ko|yue)\b/.test(locale) ? "fonts-noto-cjk" : "fonts-noto-core")),
    ),
  ];
  const message = `No installed font has the letters of ${missing.join(", ")}. Install the Noto fonts: on Debian and Ubuntu, ${fonts.join(" and ")}.`;
  const sudo = process.getuid?.() === 0 ? "" : "sudo ";
  const next = process.platform === "linux" ? [`${sudo}apt-get install ${fonts.join(" ")}`] : [];
  return finding("fonts", `none for ${missing.join(", ")}`, [
    (locales ? error : warning)("FONT_MISSING", message, { next }),
  ]);
}

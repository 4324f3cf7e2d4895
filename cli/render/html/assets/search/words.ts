import type { Language } from "./data.js";

export interface Word {
  /** Without case, accents or full-width forms. */
  plain: string;
  stem: string;
  /** A word such as "how" or "the", which says little about a subject. */
  common: boolean;
  start: number;
  end: number;
}

/** Scripts whose words stand without spaces, or with particles joined on. They are searched by pairs of letters. */
const UNSPACED = ["Han", "Hiragana", "Katakana", "Hangul", "Thai", "Lao", "Khmer", "Myanmar"].map(
  (script) => String.raw`\p{Script=${script}}`,
);
const RUNS = new RegExp(
  [
    `(?<unspaced>${UNSPACED.map((script) => String.raw`${script}[${script}\p{M}ーｰﾞﾟ]*`).join("|")})`,
    String.raw`\d+ ?[x×] ?\d+`,
    String.raw`(?:(?![${UNSPACED.join("")}])[\p{L}\p{M}\p{N}])+`,
  ].join("|"),
  "giu",
);

/** Hiragana is mostly grammar. The rest are how a question begins in Chinese, Japanese and Korean. */
const COMMON_UNSPACED =
  /^(\p{Script=Hiragana}+|如何|怎[麼么樣样]|[請请][問问]|我[要想]|方法|방법|어떻|떻게|하는)$/u;

export function isUnspaced(text: string): boolean {
  return new RegExp(UNSPACED.join("|"), "u").test(text);
}

export function fold(text: string): string {
  return text
    .toLowerCase()
    .normalize("NFKD")
    .replace(/[\u0300-\u036f\u0591-\u05c7\u064b-\u0655]/g, "")
    .normalize("NFC")
    .replaceAll("×", "x")
    .replaceAll("ß", "ss")
    .replace(/\s/g, "");
}

export class WordSplitter {
  private readonly stopwords: Set<string>;
  private readonly stems = new Map<string, string>();

  constructor(private readonly language: Language) {
    this.stopwords = new Set(["a", ...language.stopwords.map(fold)]);
  }

  /** With `letters`, each letter of an unspaced script is a word too, so that one alone can be found. */
  split(text: string, letters = false): Word[] {
    return [...text.matchAll(RUNS)].flatMap(({ 0: run, index: start, groups }) => {
      if (groups?.unspaced) return splitUnspaced(run, start, letters);
      const plain = fold(run);
      return {
        plain,
        stem: this.stem(run),
        common: this.stopwords.has(plain),
        start,
        end: start + run.length,
      };
    });
  }

  stem(word: string): string {
    // The stemmers take "adding" to "ad", but leave "add".
    const stem =
      this.stems.get(word) ??
      fold(this.language.stemmer(word.normalize("NFKC").toLowerCase())).replace(/(\p{L})\1$/u, "$1");
    this.stems.set(word, stem);
    return stem;
  }
}

function splitUnspaced(run: string, offset: number, singly: boolean): Word[] {
  const letters = [...run.matchAll(/.[\p{M}ﾞﾟ]*/gu)];
  const sizes = letters.length === 1 ? [1] : singly ? [1, 2] : [2];
  return letters.flatMap(({ index }, position) =>
    sizes.flatMap((size) => {
      if (position + size > letters.length) return [];
      const text = run.slice(index, letters[position + size]?.index);
      const [plain, start] = [fold(text), offset + index];
      return { plain, stem: plain, common: COMMON_UNSPACED.test(plain), start, end: start + text.length };
    }),
  );
}

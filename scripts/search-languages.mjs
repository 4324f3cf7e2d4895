/** By language code, the name under which the packages have its word forms and common words. */
const LANGUAGES = {
  ar: "arabic",
  da: "danish",
  de: "german",
  en: "english",
  es: "spanish",
  fi: "finnish",
  fr: "french",
  hu: "hungarian",
  id: "indonesian",
  it: "italian",
  nb: "norwegian",
  nl: "dutch",
  no: "norwegian",
  pt: "portuguese",
  ro: "romanian",
  ru: "russian",
  sv: "swedish",
  tr: "turkish",
  uk: "ukrainian",
};

/** One small script a language, so that a web manual carries only its own. */
export const searchLanguageBundles = Object.entries(LANGUAGES).map(([code, name]) => ({
  stdin: {
    contents: `import { stemmer } from "@orama/stemmers/${name}";
      import { stopwords } from "@orama/stopwords/${name}";
      window.manualLanguage = { stemmer, stopwords };`,
    resolveDir: ".",
  },
  outfile: `dist/assets/language/${code}.js`,
  minify: true,
  charset: "utf8",
}));

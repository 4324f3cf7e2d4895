/** A paragraph, heading, table cell or legend entry. */
export interface Passage {
  text: string;
  kind: "heading" | "instruction" | "text";
  /** The step that holds it, or else the heading above it. */
  place?: { href: string; title: string };
}

export interface SearchChapter {
  number: number;
  title: string;
  section: string;
  href: string;
  passages: Passage[];
}

export interface Language {
  stemmer(word: string): string;
  stopwords: string[];
}

declare global {
  interface Window {
    manualChapters?: SearchChapter[];
    manualLanguage: Language;
  }
}

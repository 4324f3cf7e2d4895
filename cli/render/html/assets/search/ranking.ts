import MiniSearch, { type SearchResult } from "minisearch";
import type { Language, Passage, SearchChapter } from "./data.js";
import { isUnspaced, type Word, WordSplitter } from "./words.js";

/** A step that merely uses a control says less about it than a sentence of the author's. */
const FIELD_BOOSTS = { title: 5, heading: 2.5, text: 1.5, section: 1, instruction: 1 };

/** Common words still tell "sign in" from "sign out". */
const COMMON_WEIGHT = 0.1;

/** A result holds this part of the query and of what the fullest result holds, or the query this part of its title. */
const LEAST_COVERAGE = { ofQuery: 0.4, ofBest: 0.6, ofTitle: 0.75 };

/** Two texts that hold this part of each other differ only in common words. */
const SAME_WORDS = 0.8;

/** For each word of the query, its weight and the terms of the index that it found. */
export type Query = { weight: number; terms: Set<string> }[];

export interface Found {
  chapters: SearchChapter[];
  query: Query;
}

export class ManualSearch {
  private readonly splitter: WordSplitter;
  private readonly index: MiniSearch;

  constructor(
    private readonly chapters: SearchChapter[],
    language: Language,
  ) {
    this.splitter = new WordSplitter(language);
    this.index = new MiniSearch({
      fields: Object.keys(FIELD_BOOSTS),
      tokenize: (text) =>
        this.splitter.split(text, true).flatMap(({ plain, stem }) => [...new Set([plain, stem])]),
      searchOptions: { boost: FIELD_BOOSTS, tokenize: (term) => [term] },
    });
    for (const [id, { title, section, passages }] of chapters.entries()) {
      const [heading, text, instruction] = ["heading", "text", "instruction"].map((kind) =>
        passages.flatMap((passage) => (passage.kind === kind ? passage.text : [])).join("\n"),
      );
      this.index.add({ id, title, section, heading, text, instruction });
    }
  }

  /** The chapters, best first. */
  search(text: string): Found {
    const words = this.splitter.split(text);
    const weights = weigh(words);
    const hits = words.map((word, position) => this.lookUp(word, position === words.length - 1));
    const query = hits.map((results, position) => ({
      weight: weights[position] ?? 0,
      terms: new Set(results.flatMap(({ terms }) => terms)),
    }));
    const scores = new Map<SearchChapter, { score: number; coverage: number }>();
    for (const [position, results] of hits.entries()) {
      const weight = weights[position] ?? 0;
      for (const result of results) {
        const chapter = this.chapters[result.id] as SearchChapter;
        const { score = 0, coverage = 0 } = scores.get(chapter) ?? {};
        scores.set(chapter, { score: score + weight * result.score, coverage: coverage + weight });
      }
    }
    const fullest = Math.max(0, ...[...scores.values()].map(({ coverage }) => coverage));
    const least = Math.max(LEAST_COVERAGE.ofQuery, LEAST_COVERAGE.ofBest * fullest);
    const ranked = [...scores].flatMap(([chapter, { score, coverage }]) => {
      const title = this.splitter.split(chapter.title);
      const named = coveredPart(title, query);
      if (coverage < least && named < LEAST_COVERAGE.ofTitle) return [];
      // The title letter for letter comes first, then the title in other forms of its words.
      const likeness =
        Number(spell(title) === spell(words)) + Number(Math.min(named, heldPart(title, query)) >= SAME_WORDS);
      return { chapter, likeness, rank: score * coverage ** 2 * (1 + 3 * named ** 2) };
    });
    ranked.sort((a, b) => b.likeness - a.likeness || b.rank - a.rank || a.chapter.number - b.chapter.number);
    return { chapters: ranked.map(({ chapter }) => chapter), query };
  }

  /** The passage that holds the most of the query, unless the title holds as much. */
  bestPassage({ title, passages }: SearchChapter, query: Query): Passage | undefined {
    return passages[this.bestText([title, ...passages.map(({ text }) => text)], query) - 1];
  }

  /** The position of the first text that holds the most of the query. */
  bestText(texts: string[], query: Query): number {
    const held = texts.map((text) => heldPart(this.splitter.split(text, true), query));
    return held.indexOf(Math.max(...held));
  }

  /** The parts of a text to mark, in order. A common word is marked only beside another match. */
  findMatches(text: string, query: Query): { start: number; end: number }[] {
    const heaviest = Math.max(...query.map(({ weight }) => weight));
    const ranges: { start: number; end: number; telling: boolean }[] = [];
    for (const word of this.splitter.split(text, true)) {
      const found = query.filter(({ terms }) => isAmong(word, terms));
      if (found.length === 0) continue;
      const telling = found.some(({ weight }) => weight === heaviest);
      const last = ranges.at(-1);
      if (!last || text.slice(last.end, word.start).trim() !== "") ranges.push({ ...word, telling });
      else Object.assign(last, { end: Math.max(last.end, word.end), telling: last.telling || telling });
    }
    return ranges.filter(({ telling }) => telling);
  }

  /** The word in any form, or begun. Only when neither is there is it taken for a typing mistake. */
  private lookUp({ plain, stem, common }: Word, isLast: boolean): SearchResult[] {
    if (isUnspaced(plain)) return this.index.search(plain);
    const prefix = !common && (isLast || plain.length > 2);
    const found = this.index.search({ queries: [stem, { queries: [plain], prefix }] });
    if (found.length > 0) return found;
    if (isLast && common) return this.index.search(plain, { prefix: true });
    if (plain.length < 4 || /\d/.test(plain)) return [];
    const swapped = this.index.search({
      queries: swapNeighbours(plain).flatMap((word) => [word, this.splitter.stem(word)]),
    });
    const oneOff = swapped.length > 0 ? swapped : this.index.search({ queries: [plain, stem], fuzzy: 1 });
    return oneOff.length > 0 || plain.length < 7 ? oneOff : this.index.search(plain, { fuzzy: 2 });
  }
}

/** Each word's share of the whole. */
function weigh(words: Word[]): number[] {
  const weights = words.map(({ common }) => (common ? COMMON_WEIGHT : 1));
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  return weights.map((weight) => weight / total);
}

/** How much of the query these words hold. */
function heldPart(words: Word[], query: Query): number {
  const found = query.filter(({ terms }) => words.some((word) => isAmong(word, terms)));
  return found.reduce((sum, { weight }) => sum + weight, 0);
}

/** How much of these words the query holds. */
function coveredPart(words: Word[], query: Query): number {
  const isFound = words.map((word) => query.some(({ terms }) => isAmong(word, terms)));
  return weigh(words).reduce((sum, weight, position) => sum + (isFound[position] ? weight : 0), 0);
}

function isAmong({ plain, stem }: Word, terms: Set<string>): boolean {
  return terms.has(plain) || terms.has(stem);
}

function spell(words: Word[]): string {
  return words.map(({ plain }) => plain).join(" ");
}

/** MiniSearch counts two swapped letters as two mistakes. */
function swapNeighbours(word: string): string[] {
  return [...word.slice(1)].map((letter, at) => word.slice(0, at) + letter + word[at] + word.slice(at + 2));
}

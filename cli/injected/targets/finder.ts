import type { LocalTarget } from "../../manifest/targets.js";
import { normalizeText } from "../../record/normalize-text.js";
import { memoize } from "../dom/read-cache.js";
import { isDrawn, isSelector, queryAll, renderedChildren, selfAndAncestors } from "../dom/tree.js";
import { INPUT } from "../labels/kinds.js";
import { FIELD, fieldLabels, getTestId, shownValue } from "../labels/naming.js";
import { isReachable } from "./chain.js";
import type { DomSnapshot } from "./dom-snapshot.js";

type Index<Key> = (key: Key) => Element[];

/** The elements under each of their keys, in their order. It is built when it is first asked. */
function indexBy<Key>(elements: Element[], keys: (element: Element) => Iterable<Key>): Index<Key> {
  let index: Map<Key, Element[]> | undefined;
  return (wanted) => {
    if (!index) {
      index = new Map();
      for (const element of elements)
        for (const key of keys(element)) {
          const listed = index.get(key);
          if (!listed) index.set(key, [element]);
          else if (listed.at(-1) !== element) listed.push(element);
        }
    }
    return index.get(wanted) ?? [];
  };
}

/**
 * Finds what targets name among some elements of a snapshot. An inventory asks about several targets for each
 * control, so a question costs about as much as its answer is long.
 */
export class Finder {
  private readonly withTestId: Index<string | undefined>;
  private readonly withRole: Index<string>;
  private readonly withLabel: Index<string>;
  private readonly withPlaceholder: Index<string>;
  /** By their words in upper case. */
  private readonly withWords: Index<string>;
  private readonly places = memoize<void, Map<Element, number>>(
    () => new Map(this.elements.map((element, place) => [element, place])),
  );
  private readonly matching = memoize((level: string) => this.match(JSON.parse(level)));
  private readonly named = memoize((role: string) =>
    indexBy(this.withRole(role), (each) => [this.dom.name(each), this.dom.label(each)].map(normalizeText)),
  );
  private readonly inside = memoize((level: string) =>
    indexBy(this.matching(level), (each) => selfAndAncestors(each).slice(1)),
  );
  private readonly contents = memoize((level: string) =>
    this.matching(level).map((element) => ({
      element,
      words: this.dom.words(element),
      value: element.matches(FIELD) ? shownValue(element) : undefined,
    })),
  );

  /** `elements` are in document order. */
  constructor(
    private readonly dom: DomSnapshot,
    readonly elements: Element[],
  ) {
    this.withTestId = indexBy(elements, (each) => [getTestId(each)]);
    this.withRole = indexBy(elements, (each) => [dom.role(each)]);
    this.withLabel = indexBy(elements, (each) => this.labels(each));
    this.withPlaceholder = indexBy(elements, (each) => [
      normalizeText(each.getAttribute("placeholder") ?? "\0"),
    ]);
    this.withWords = indexBy(elements, (each) => [dom.words(each).toUpperCase()]);
  }

  find(levels: LocalTarget[]): Element[] {
    const { nth: _nth, ...last } = levels.at(-1) ?? {};
    const level = JSON.stringify(last);
    if (levels.length === 1) return this.matching(level);
    return this.inOrder(this.scopes(levels.slice(0, -1)).flatMap(this.inside(level)));
  }

  scopes(levels: LocalTarget[]): Element[] {
    const found = this.find(levels);
    const nth = levels.at(-1)?.nth;
    return nth
      ? found.filter((element) => isReachable(this.dom.visibility(element))).slice(nth - 1, nth)
      : found;
  }

  /** Each once, and only those of this finder. */
  private inOrder(elements: Element[]): Element[] {
    const places = [...new Set(elements)].flatMap((element) => this.places().get(element) ?? []);
    return places.sort((a, b) => a - b).flatMap((place) => this.elements[place] ?? []);
  }

  private match({ hasText, ...level }: LocalTarget): Element[] {
    if (hasText === undefined) return this.matchKind(level);
    const part = normalizeText(hasText);
    return this.contents(JSON.stringify(level))
      .filter(({ words, value }) => words.includes(part) || value?.includes(hasText))
      .map(({ element }) => element);
  }

  private matchKind({ testid, role, name, label, placeholder, text, css }: LocalTarget): Element[] {
    if (testid !== undefined) return this.withTestId(testid);
    if (role !== undefined) {
      const kind = role.toLowerCase();
      return name === undefined
        ? this.withRole(kind)
        : this.orByReaderName(this.named(kind)(normalizeText(name)), () => this.withRole(kind), name);
    }
    const words = normalizeText(label ?? placeholder ?? text ?? "");
    if (label !== undefined)
      return this.orByReaderName(
        this.withLabel(words),
        () => this.elements.filter((each) => each.matches(INPUT)),
        label,
      );
    if (placeholder !== undefined) return this.withPlaceholder(words);
    if (text !== undefined)
      return this.withWords(words.toUpperCase()).filter((element) => this.isInnermostWith(element, words));
    return this.inOrder(css !== undefined && isSelector(css) ? queryAll(css) : []);
  }

  /** The name that a reader sees counts only where nothing in reach has that label, so it makes no target ambiguous. */
  private orByReaderName(labelled: Element[], candidates: () => Element[], name: string): Element[] {
    if (labelled.some((element) => isReachable(this.dom.visibility(element)))) return labelled;
    const words = normalizeText(name);
    // Reading a name is slow, and a control that holds no value and shows words has its name among them.
    const mayMatch = (element: Element): boolean =>
      element.matches(INPUT) || this.dom.words(element) === "" || this.dom.words(element).includes(words);
    const named = candidates().filter(
      (element) => mayMatch(element) && normalizeText(this.dom.readerName(element)) === words,
    );
    return [...new Set([...labelled, ...named])];
  }

  private labels(element: Element): string[] {
    if (element.matches(FIELD)) return [...fieldLabels(element), this.dom.label(element)].map(normalizeText);
    return element.matches("[aria-label], [aria-labelledby], button")
      ? fieldLabels(element).map(normalizeText)
      : [];
  }

  private isInnermostWith(element: Element, words: string): boolean {
    const shows = (each: Element): boolean => {
      const own = this.dom.words(each);
      if (own === words) return true;
      const recased = own.length === words.length && own.toUpperCase() === words;
      return recased && getComputedStyle(each).textTransform === "uppercase";
    };
    const inner = (child: Node): boolean =>
      isDrawn(child) &&
      child.localName !== "option" &&
      shows(child) &&
      getComputedStyle(child).display !== "none";
    return shows(element) && ![...renderedChildren(element)].some(inner);
  }
}

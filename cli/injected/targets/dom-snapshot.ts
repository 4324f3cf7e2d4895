import type { LocalTarget } from "../../manifest/targets.js";
import { normalizeText } from "../../record/normalize-text.js";
import { cacheUntilChange } from "../dom/changes.js";
import { withPointerEvents } from "../dom/hit.js";
import { memoize, withReadCache } from "../dom/read-cache.js";
import { visibleText } from "../dom/text.js";
import {
  allElements,
  isDrawn,
  isSelector,
  queryAll,
  renderedChildren,
  selfAndAncestors,
} from "../dom/tree.js";
import { checkVisibility, openModal, type Visibility } from "../dom/visibility.js";
import { readName } from "../labels/control-name.js";
import { findControl, INPUT } from "../labels/kinds.js";
import {
  accessibleName,
  elementRole,
  FIELD,
  fieldLabels,
  getTestId,
  readLabel,
  shownValue,
} from "../labels/naming.js";
import { finishName } from "../labels/secret-text.js";
import { isReachable } from "./chain.js";

/** Cached queries on a document, valid for as long as it does not change. */
export class DomSnapshot {
  readonly elements = allElements();
  private readonly places = new Map(this.elements.map((element, place) => [element, place]));
  readonly modal = openModal();
  readonly role = memoize(elementRole);
  readonly name = memoize(accessibleName);
  readonly label = memoize(readLabel);
  readonly readerName = memoize((element: Element): string =>
    withReadCache(() => finishName(readName(findControl(element))?.name ?? "")),
  );
  readonly visibility = memoize(
    (element: Element): Visibility =>
      withPointerEvents(() => checkVisibility(element, { modal: this.modal })),
  );
  private readonly cache = new Map<Element, string>();
  readonly text = memoize((element: Element) => visibleText(element, { cache: this.cache }));
  private readonly words = memoize((element: Element) => normalizeText(this.text(element)));
  private readonly withRole = memoize((role: string) =>
    this.elements.filter((each) => this.role(each) === role),
  );
  private readonly matching = memoize((level: string) => this.match(JSON.parse(level)));
  private readonly named = memoize((role: string) => {
    const byName = new Map<string, Element[]>();
    for (const element of this.withRole(role)) {
      for (const name of new Set([this.name(element), this.label(element)].map(normalizeText)))
        byName.set(name, [...(byName.get(name) ?? []), element]);
    }
    return byName;
  });

  /** Every element that the levels name, seen or not. The last level's `nth` is left to the caller, who knows all frames. */
  find(levels: LocalTarget[]): Element[] {
    const { nth: _nth, ...last } = levels.at(-1) ?? {};
    const found = this.matching(JSON.stringify(last));
    if (levels.length === 1) return found;
    const scopes = new Set(this.scopes(levels.slice(0, -1)));
    return found.filter((element) =>
      selfAndAncestors(element).some((each) => scopes.has(each) && each !== element),
    );
  }

  scopes(levels: LocalTarget[]): Element[] {
    const found = this.find(levels);
    const nth = levels.at(-1)?.nth;
    return nth ? found.filter((element) => isReachable(this.visibility(element))).slice(nth - 1, nth) : found;
  }

  private match({ hasText, ...level }: LocalTarget): Element[] {
    if (hasText === undefined) return this.matchKind(level);
    const part = normalizeText(hasText);
    return this.matching(JSON.stringify(level)).filter(
      (element) =>
        this.words(element).includes(part) ||
        (element.matches(FIELD) && shownValue(element)?.includes(hasText)),
    );
  }

  private matchKind({ testid, role, name, label, placeholder, text, css }: LocalTarget): Element[] {
    const where = (test: (element: Element) => unknown): Element[] => this.elements.filter(test);
    if (testid !== undefined) return where((element) => getTestId(element) === testid);
    if (role !== undefined) {
      const kind = role.toLowerCase();
      return name === undefined
        ? this.withRole(kind)
        : this.orByReaderName(
            this.named(kind).get(normalizeText(name)) ?? [],
            () => this.withRole(kind),
            name,
          );
    }
    const words = normalizeText(label ?? placeholder ?? text ?? "");
    if (label !== undefined) {
      const tied = where((element) => this.labels(element).includes(words));
      return this.orByReaderName(tied, () => where((element) => element.matches(INPUT)), label);
    }
    if (placeholder !== undefined)
      return where((element) => normalizeText(element.getAttribute("placeholder") ?? "\0") === words);
    if (text !== undefined) return where((element) => this.isInnermostWith(element, words));
    const selected = css !== undefined && isSelector(css) ? queryAll(css) : [];
    const places = selected.flatMap((element) => this.places.get(element) ?? []);
    return places.sort((a, b) => a - b).flatMap((place) => this.elements[place] ?? []);
  }

  /** The name that a reader sees counts only where nothing in reach has that label, so it makes no target ambiguous. */
  private orByReaderName(labelled: Element[], candidates: () => Element[], name: string): Element[] {
    if (labelled.some((element) => isReachable(this.visibility(element)))) return labelled;
    const words = normalizeText(name);
    // Reading a name is slow, and a control that holds no value and shows words has its name among them.
    const mayMatch = (element: Element): boolean =>
      element.matches(INPUT) || this.words(element) === "" || this.words(element).includes(words);
    const named = candidates().filter(
      (element) => mayMatch(element) && normalizeText(this.readerName(element)) === words,
    );
    return [...new Set([...labelled, ...named])];
  }

  private readonly labels = memoize((element: Element): string[] => {
    if (element.matches(FIELD)) return [...fieldLabels(element), this.label(element)].map(normalizeText);
    return element.matches("[aria-label], [aria-labelledby], button")
      ? fieldLabels(element).map(normalizeText)
      : [];
  });

  private isInnermostWith(element: Element, words: string): boolean {
    const shows = (each: Element): boolean => {
      const own = this.words(each);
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

export const currentDom = cacheUntilChange(() => new DomSnapshot());

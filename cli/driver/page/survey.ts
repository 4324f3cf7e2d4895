import type { LocalTarget } from "../../manifest/targets.js";
import { inReach } from "../levels.js";
import { squeezed } from "../squeezed.js";
import { whileUnchanged } from "./changes.js";
import { remembered } from "./glance.js";
import { pierce } from "./hit.js";
import { FIELD, labelOf, labelsOf, nameOf, roleOf, shownValue, testIdOf } from "./naming.js";
import { openModal, type Sight, sightOf } from "./sight.js";
import { textOf } from "./text.js";
import { allElements, childrenOf, isDrawn, isSelector, lineOf, queryAll } from "./tree.js";

/** One look at a document that is not changing, which works out nothing twice. */
export class Survey {
  readonly elements = allElements();
  private readonly places = new Map(this.elements.map((element, place) => [element, place]));
  readonly modal = openModal();
  readonly role = remembered(roleOf);
  readonly name = remembered(nameOf);
  readonly label = remembered(labelOf);
  readonly sight = remembered(
    (element: Element): Sight => pierce(() => sightOf(element, { modal: this.modal })),
  );
  private readonly cache = new Map<Element, string>();
  readonly text = remembered((element: Element) => textOf(element, { cache: this.cache }));
  private readonly words = remembered((element: Element) => squeezed(this.text(element)));
  private readonly withRole = remembered((role: string) =>
    this.elements.filter((each) => this.role(each) === role),
  );
  private readonly matching = remembered((level: string) => this.match(JSON.parse(level)));
  private readonly named = remembered((role: string) => {
    const byName = new Map<string, Element[]>();
    for (const element of this.withRole(role)) {
      for (const name of new Set([this.name(element), this.label(element)].map(squeezed)))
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
    return found.filter((element) => lineOf(element).some((each) => scopes.has(each) && each !== element));
  }

  scopes(levels: LocalTarget[]): Element[] {
    const found = this.find(levels);
    const nth = levels.at(-1)?.nth;
    return nth ? found.filter((element) => inReach(this.sight(element))).slice(nth - 1, nth) : found;
  }

  private match({ hasText, ...level }: LocalTarget): Element[] {
    if (hasText === undefined) return this.matchKind(level);
    const part = squeezed(hasText);
    return this.matching(JSON.stringify(level)).filter(
      (element) =>
        this.words(element).includes(part) ||
        (element.matches(FIELD) && shownValue(element)?.includes(hasText)),
    );
  }

  private matchKind({ testid, role, name, label, placeholder, text, css }: LocalTarget): Element[] {
    const where = (test: (element: Element) => unknown): Element[] => this.elements.filter(test);
    if (testid !== undefined) return where((element) => testIdOf(element) === testid);
    if (role !== undefined) {
      const kind = role.toLowerCase();
      return name === undefined ? this.withRole(kind) : (this.named(kind).get(squeezed(name)) ?? []);
    }
    const words = squeezed(label ?? placeholder ?? text ?? "");
    if (label !== undefined) return where((element) => this.labels(element).includes(words));
    if (placeholder !== undefined)
      return where((element) => squeezed(element.getAttribute("placeholder") ?? "\0") === words);
    if (text !== undefined) return where((element) => this.isInnermostWith(element, words));
    const selected = css !== undefined && isSelector(css) ? queryAll(css) : [];
    const places = selected.flatMap((element) => this.places.get(element) ?? []);
    return places.sort((a, b) => a - b).flatMap((place) => this.elements[place] ?? []);
  }

  private readonly labels = remembered((element: Element): string[] => {
    if (element.matches(FIELD)) return [...labelsOf(element), this.label(element)].map(squeezed);
    return element.matches("[aria-label], [aria-labelledby], button") ? labelsOf(element).map(squeezed) : [];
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
    return shows(element) && ![...childrenOf(element)].some(inner);
  }
}

export const surveyNow = whileUnchanged(() => new Survey());

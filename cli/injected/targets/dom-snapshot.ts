import type { LocalTarget } from "../../manifest/targets.js";
import { normalizeText } from "../../record/normalize-text.js";
import { cacheUntilChange, currentElements } from "../dom/changes.js";
import { withPointerEvents } from "../dom/hit.js";
import { memoize, withReadCache } from "../dom/read-cache.js";
import { visibleText } from "../dom/text.js";
import { renderedParent } from "../dom/tree.js";
import { checkVisibility, openModal, type Visibility } from "../dom/visibility.js";
import { readName } from "../labels/control-name.js";
import { findControl } from "../labels/kinds.js";
import { accessibleName, elementRole, readLabel } from "../labels/naming.js";
import { finishName } from "../labels/secret-text.js";
import { isReachable, targetChain } from "./chain.js";
import { Finder } from "./finder.js";

/** Cached queries on a document, valid for as long as it does not change. */
export class DomSnapshot {
  readonly elements = currentElements();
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
  readonly words = memoize((element: Element) => normalizeText(this.text(element)));
  private readonly all = new Finder(this, this.elements);
  private displayedFinder: Finder | undefined;
  private readonly reachable = memoize((target: string) =>
    this.displayed.find(targetChain(JSON.parse(target))).filter((each) => isReachable(this.visibility(each))),
  );

  /** Most of a large app's elements are not displayed, and reading their styles costs the most. */
  get displayed(): Finder {
    this.displayedFinder ??= new Finder(this, withoutUndisplayed(this.elements));
    return this.displayedFinder;
  }

  /** Every element that the levels name, seen or not. The last level's `nth` is left to the caller, who knows all frames. */
  find(levels: LocalTarget[]): Element[] {
    return this.all.find(levels);
  }

  scopes(levels: LocalTarget[]): Element[] {
    return this.all.scopes(levels);
  }

  /** Those of `find` that a reader sees or can scroll to. */
  findReachable(target: LocalTarget): Element[] {
    return this.reachable(JSON.stringify(target));
  }
}

/** An input that is not displayed stays, with what is around it, since its label may be drawn in its place. */
function withoutUndisplayed(elements: Element[]): Element[] {
  const kept = new Set<Element | undefined>();
  for (const element of elements) {
    const stays =
      element.checkVisibility() ||
      element.matches("input, select") ||
      (kept.has(renderedParent(element)) && getComputedStyle(element).display === "contents");
    for (let each = stays ? element : undefined; each && !kept.has(each); each = renderedParent(each))
      kept.add(each);
  }
  return elements.filter((element) => kept.has(element));
}

export const currentDom = cacheUntilChange(() => new DomSnapshot());

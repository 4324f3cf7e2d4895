import { targetFault } from "../../manifest/checks/brittle-targets.js";
import type { LocalTarget } from "../../manifest/targets.js";
import { descendants, selfAndAncestors } from "../dom/tree.js";
import { INPUT } from "../labels/kinds.js";
import { DIALOG, fieldLabels, getTestId, HEADING } from "../labels/naming.js";
import { settings } from "../settings.js";
import { isReachable, targetChain } from "./chain.js";
import type { DomSnapshot } from "./dom-snapshot.js";
import { looksGenerated, ROW, stableClasses } from "./fingerprint.js";

const LONGEST = 60;
const NO_ROLE = /^(generic|presentation|none)$/;
const CELL = "td, [role=cell], [role=gridcell]";
/** Its label is all its text, which any change in it breaks. */
const UNTITLED_SECTION = `section:not([aria-label], [aria-labelledby], :has(${HEADING}))`;
/** An id that a library counts out, such as `ag-43-input` or `rc_select_0`. */
const COUNTED_ID = /[-_]\d+([-_]|$)|[a-z]\d+$/i;
const STATE_CLASS =
  /(^|[-_])(active|selected|checked|open(ed)?|expanded|collapsed|disabled|current|dirty|touched|pristine|(in)?valid)$/i;
/** Advice for screen readers that changes with the control's state, such as "Select row (unchecked)". */
const STATE_IN_NAME = /\((un)?(checked|selected)\)/i;

function isQuotable(words: string | null | undefined): words is string {
  return !!words && words.length <= LONGEST && settings.withoutSecrets(words) === words;
}

function lastingClasses(element: Element): string[] {
  return stableClasses(element).filter(
    (name) => !STATE_CLASS.test(name) && !targetFault({ css: `.${name}` }),
  );
}

/** Beside a plain "Issues", the 3 of "Issues 3" is a count. Beside "Room 14", the 12 of "Room 12" is a part of the name. */
function showsCount(element: Element, dom: DomSnapshot): boolean {
  const name = dom.readerName(element);
  if (!name || /\d/.test(name) || !/\d/.test(dom.label(element))) return false;
  return dom.findReachable({ role: dom.role(element), name }).some((other) => dom.label(other) === name);
}

/**
 * Ways to name an element by itself, the most lasting first. The last one always matches it.
 * `byName` goes by the name that a reader sees, which costs more to find than the element's label.
 */
export function ownTargets(element: Element, dom: DomSnapshot, byName: boolean): LocalTarget[] {
  const testid = getTestId(element);
  if (testid && settings.withoutSecrets(testid) === testid && !targetFault({ testid })) return [{ testid }];
  const ways: LocalTarget[] = [];
  const offer = (words: string | null | undefined, way: (words: string) => LocalTarget): void => {
    if (isQuotable(words) && !STATE_IN_NAME.test(words)) ways.push(way(words));
  };
  const role = dom.role(element);
  const hasRole = !NO_ROLE.test(role);
  const holdsValue = element.matches(INPUT);
  // The label of a row or of a landmark without a name is all its text, which any change in it breaks.
  const nameless = element.matches(
    ":is(nav, main, header, footer, aside, tr, [role=row]):not([aria-label], [aria-labelledby])",
  );
  if (hasRole && !nameless && byName) offer(dom.readerName(element), (name) => ({ role, name }));
  // Without a label that is tied to it, a list's label may be its value.
  const showsValue = byName && holdsValue && fieldLabels(element).length === 0;
  if (hasRole && byName && showsCount(element, dom))
    offer(dom.readerName(element), (hasText) => ({ role, hasText }));
  else if (hasRole && !nameless && !showsValue) offer(dom.label(element), (name) => ({ role, name }));
  if (holdsValue) offer(fieldLabels(element)[0], (label) => ({ label }));
  offer(element.getAttribute("placeholder"), (placeholder) => ({ placeholder }));
  if (!hasRole) offer(dom.text(element), (text) => ({ text }));
  if (!looksGenerated(element.id) && !COUNTED_ID.test(element.id))
    offer(element.id, (id) => ({ css: `#${CSS.escape(id)}` }));
  if (holdsValue && !looksGenerated(element.getAttribute("name") ?? ""))
    offer(element.getAttribute("name"), (name) => ({ css: `[name="${CSS.escape(name)}"]` }));
  if (element.matches("iframe"))
    offer(element.getAttribute("title"), (title) => ({ css: `iframe[title=${JSON.stringify(title)}]` }));
  if (hasRole && (nameless || holdsValue || element.matches(`${DIALOG}, ${ROW}`))) ways.push({ role });
  const classes = lastingClasses(element).slice(0, 2).map(CSS.escape);
  return [
    ...ways.filter((way) => !targetFault(way)),
    { css: [CSS.escape(element.localName), ...classes].join(".") },
  ];
}

/** Short texts inside an element, by which it may differ from its twins. */
function wordsInside(element: Element, dom: DomSnapshot): string[] {
  const leaves = [element, ...descendants(element, 40)].filter((each) => each.childElementCount === 0);
  return [...leaves, element].map(dom.text).filter(isQuotable).slice(0, 4);
}

/** Ways to name the elements around this one, nearest first. They need not be unique by themselves. */
function* scopesAround(element: Element, dom: DomSnapshot, byName: boolean): Generator<LocalTarget> {
  const bySelector: LocalTarget[] = [];
  for (const ancestor of selfAndAncestors(element).slice(1, 13)) {
    if (ancestor === document.body) break;
    const [scope] = ownTargets(ancestor, dom, false).filter(({ text }) => text === undefined);
    // The label of a cell around a checkbox is the text of its row.
    if (byName && ancestor.matches(CELL) && scope?.name && dom.text(ancestor) === "") continue;
    const byContent = ancestor.matches(ROW) || (byName && ancestor.matches(UNTITLED_SECTION));
    const within =
      byContent && !NO_ROLE.test(dom.role(ancestor)) && !scope?.testid ? { role: dom.role(ancestor) } : scope;
    if (!within || within.css === ancestor.localName) continue;
    const scopes = [within, ...narrowed(ancestor, dom, within, byName)];
    if (within.css === undefined) yield* scopes;
    else bySelector.push(...scopes);
  }
  yield* bySelector;
}

/** By a text that it holds. "Blend 1" is also in "Blend 10", so a row's whole name comes next. */
function narrowed(element: Element, dom: DomSnapshot, target: LocalTarget, byName: boolean): LocalTarget[] {
  const byText: LocalTarget[] = wordsInside(element, dom).map((hasText) => ({ ...target, hasText }));
  const name = byName && target.role === "row" ? dom.readerName(element) : undefined;
  return isQuotable(name) ? byText.toSpliced(1, 0, { ...target, name }) : byText;
}

function* candidateTargets(
  element: Element,
  dom: DomSnapshot,
  ways: LocalTarget[],
  byName: boolean,
): Generator<LocalTarget> {
  yield* ways.length > 1 ? ways.slice(0, -1) : ways;
  const [best] = ways;
  if (!best) return;
  // The text of a list or a field is its value.
  if ((best.name ?? best.text ?? best.hasText) === undefined && !element.matches(INPUT))
    yield* narrowed(element, dom, best, byName);
  const parent = selfAndAncestors(element)[1];
  // Twins without words often differ in a class of their own or of their parent's, such as `port-output`.
  const classed = [
    ...lastingClasses(element).map((name) => `.${CSS.escape(name)}`),
    ...(parent ? lastingClasses(parent) : []).map(
      (name) => `.${CSS.escape(name)} > ${CSS.escape(element.localName)}`,
    ),
  ];
  const variants = classed.slice(0, 6).map((css) => ({ css }));
  const own = best.css === undefined ? [best] : [best, ...variants];
  yield* own.slice(1);
  for (const within of scopesAround(element, dom, byName)) for (const way of own) yield { ...way, within };
  if (best.css === undefined) yield* [...variants, ...ways.slice(-1)];
}

/** A target that matches this element alone among those in reach in its frame. */
export function uniqueTarget(element: Element, dom: DomSnapshot, byName: boolean): LocalTarget {
  const matches = (target: LocalTarget): Element[] =>
    isReachable(dom.visibility(element))
      ? dom.findReachable(target)
      : dom.find(targetChain(target)).filter((each) => each === element || isReachable(dom.visibility(each)));
  const ways = ownTargets(element, dom, byName).filter((way) => matches(way).includes(element));
  for (const target of candidateTargets(element, dom, ways, byName)) {
    const found = matches(target);
    if (found.length === 1 && found[0] === element) return target;
  }
  // Only order is left. Counting inside the smallest named part keeps changes elsewhere from shifting it.
  const best = ways[0] ?? { css: "*" };
  const testid = getTestId(element);
  if (testid && isQuotable(testid) && matches({ testid }).length === 1) return { testid };
  const scoped = [...scopesAround(element, dom, byName)].map((within) => ({ ...best, within }));
  const counts = scoped.map((target) => matches(target).length || Number.POSITIVE_INFINITY);
  const narrowest = scoped[counts.indexOf(Math.min(...counts))] ?? best;
  return { ...narrowest, nth: matches(narrowest).indexOf(element) + 1 };
}

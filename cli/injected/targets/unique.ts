import type { LocalTarget } from "../../manifest/targets.js";
import { descendantsOf, selfAndAncestors } from "../dom/tree.js";
import { DIALOG, FIELD, fieldLabels, getTestId } from "../labels/naming.js";
import { settings } from "../settings.js";
import { isReachable, targetChain } from "./chain.js";
import type { DomSnapshot } from "./dom-snapshot.js";
import { looksGenerated, ROW, stableClasses } from "./fingerprint.js";

const LONGEST = 60;

/** Ways to name an element by itself, the most lasting first. The last one always matches it. */
function waysToName(element: Element, dom: DomSnapshot): LocalTarget[] {
  const ways: LocalTarget[] = [];
  const offer = (words: string | null | undefined, way: (words: string) => LocalTarget): void => {
    if (words && words.length <= LONGEST && settings.withoutSecrets(words) === words) ways.push(way(words));
  };
  const role = dom.role(element);
  const testid = getTestId(element);
  if (testid && settings.withoutSecrets(testid) === testid) return [{ testid }];
  // A landmark without a name of its own is labelled with all its text, which any new link changes.
  const nameless = element.matches(
    ":is(nav, main, header, footer, aside):not([aria-label], [aria-labelledby])",
  );
  if (role !== "generic" && !nameless) offer(dom.label(element), (name) => ({ role, name }));
  if (element.matches(FIELD)) offer(fieldLabels(element)[0], (label) => ({ label }));
  offer(element.getAttribute("placeholder"), (placeholder) => ({ placeholder }));
  if (role === "generic") offer(dom.text(element), (text) => ({ text }));
  if (!looksGenerated(element.id)) offer(element.id, (id) => ({ css: `#${CSS.escape(id)}` }));
  if ((nameless || element.matches(`${DIALOG}, ${ROW}`)) && role !== "generic") ways.push({ role });
  const classes = stableClasses(element).slice(0, 2).map(CSS.escape);
  return [...ways, { css: [CSS.escape(element.localName), ...classes].join(".") }];
}

/** Short texts inside an element, by which it may differ from its twins. */
function wordsInside(element: Element, dom: DomSnapshot): string[] {
  const leaves = [element, ...descendantsOf(element).slice(0, 40)].filter(
    (each) => each.childElementCount === 0,
  );
  const texts = [...leaves, element].map(dom.text);
  return texts
    .filter((text) => text && text.length <= LONGEST && settings.withoutSecrets(text) === text)
    .slice(0, 4);
}

function* targetsFor(element: Element, dom: DomSnapshot, ways: LocalTarget[]): Generator<LocalTarget> {
  const worded = ways.length > 1 ? ways.slice(0, -1) : ways;
  yield* worded;
  const [best] = ways;
  if (!best) return;
  if (best.name === undefined && best.text === undefined) {
    for (const hasText of wordsInside(element, dom)) yield { ...best, hasText };
  }
  const parent = selfAndAncestors(element)[1];
  // Twins without words often differ in a class of their own or of their parent's, such as `port-output`.
  const classed = [
    ...stableClasses(element).map((name) => `.${CSS.escape(name)}`),
    ...(parent ? stableClasses(parent) : []).map(
      (name) => `.${CSS.escape(name)} > ${CSS.escape(element.localName)}`,
    ),
  ];
  const variants = best.css === undefined ? [] : classed.slice(0, 6).map((css) => ({ css }));
  yield* variants;
  for (const ancestor of selfAndAncestors(element).slice(1, 9)) {
    if (ancestor === document.body) break;
    const [scope] = waysToName(ancestor, dom).filter(({ text }) => text === undefined);
    const row = ancestor.matches(ROW) && dom.role(ancestor) !== "generic" && !scope?.testid;
    const within = row ? { role: dom.role(ancestor) } : scope;
    if (!within || within.css === ancestor.localName) continue;
    for (const own of [best, ...variants]) yield { ...own, within };
    for (const hasText of wordsInside(ancestor, dom)) {
      for (const own of [best, ...variants]) yield { ...own, within: { ...within, hasText } };
    }
  }
}

/** A target that matches this element alone among those in reach in its frame. */
export function uniqueTarget(element: Element, dom: DomSnapshot): LocalTarget {
  const matches = (target: LocalTarget): Element[] =>
    dom.find(targetChain(target)).filter((each) => each === element || isReachable(dom.visibility(each)));
  const ways = waysToName(element, dom).filter((way) => matches(way).includes(element));
  for (const target of targetsFor(element, dom, ways)) {
    const found = matches(target);
    if (found.length === 1 && found[0] === element) return target;
  }
  const best = ways[0] ?? { css: "*" };
  return { ...best, nth: matches(best).indexOf(element) + 1 };
}

import { withSheet } from "../dom/styles.js";
import { roots, selfAndAncestors } from "../dom/tree.js";

const SHOWING = ["display", "visibility", "opacity", "max-height", "transform", "left", "top", "scale"];

interface HoverRule {
  rule: CSSStyleRule;
  selector: string;
}

function* hoverRules(rules: CSSRuleList, parent?: string): Generator<HoverRule> {
  for (const rule of rules) {
    let selector = parent;
    if (rule instanceof CSSStyleRule)
      selector = rule.selectorText.replaceAll("&", `:is(${parent ?? ":root"})`);
    const { style, cssRules, styleSheet } = rule as Partial<CSSStyleRule & CSSImportRule>;
    if (selector?.includes(":hover") && style && SHOWING.some((name) => style.getPropertyValue(name)))
      yield { rule: rule as CSSStyleRule, selector };
    const inner = cssRules ?? (styleSheet && readableRules(styleSheet));
    if (inner) yield* hoverRules(inner, selector);
  }
}

/** A sheet from another origin cannot be read. */
function readableRules(sheet: CSSStyleSheet): CSSRuleList | undefined {
  try {
    return sheet.cssRules;
  } catch {
    return undefined;
  }
}

function applies({ selector }: HoverRule, element: Element): boolean {
  try {
    return element.matches(selector);
  } catch {
    return false;
  }
}

function isOutOfSight(element: Element): boolean {
  const { display, visibility, opacity, overflow } = getComputedStyle(element);
  const { width, height, right, bottom } = element.getBoundingClientRect();
  const folded = overflow !== "visible" && (width < 1 || height < 1);
  return (
    display === "none" ||
    visibility !== "visible" ||
    Number(opacity) < 0.05 ||
    folded ||
    right < 0 ||
    bottom < 0
  );
}

/** Of an element and its ancestors, those that show only through a `:hover` rule, the outermost first. */
export function shownByHoverRules(element: Element): Element[] {
  const line = selfAndAncestors(element);
  const rules = roots()
    .flatMap((root) => [...root.styleSheets, ...root.adoptedStyleSheets])
    .flatMap((sheet) => {
      const list = readableRules(sheet);
      return list ? [...hoverRules(list)] : [];
    })
    .filter((rule) => line.some((each) => applies(rule, each)));
  if (rules.length === 0) return [];
  const styled = line.filter((each) => rules.some((rule) => applies(rule, each)));
  const removeSheet = withSheet("* { transition: none !important }");
  const saved = rules.map(({ rule }) => rule.style.cssText);
  try {
    for (const { rule } of rules) for (const name of SHOWING) rule.style.removeProperty(name);
    return styled.filter(isOutOfSight).reverse();
  } finally {
    for (const [index, { rule }] of rules.entries()) rule.style.cssText = saved[index] ?? "";
    // Reading a style makes the old values take effect while transitions are still off.
    getComputedStyle(element).opacity;
    removeSheet();
  }
}

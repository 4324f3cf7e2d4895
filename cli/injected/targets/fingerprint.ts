import type { Fingerprint } from "../../record/record.js";
import { memoize } from "../dom/read-cache.js";
import { descendants, queryAll, selfAndAncestors } from "../dom/tree.js";
import { hiddenReason } from "../dom/visibility.js";
import { DIALOG, getTestId, HEADING, hasControlRole } from "../labels/naming.js";
import { settings } from "../settings.js";
import type { DomSnapshot } from "./dom-snapshot.js";

const ATTRIBUTES = ["id", "name", "type", "href", "placeholder", "title", "alt", "data-command"];
const ARIA = ["aria-controls", "aria-haspopup", "aria-expanded"];
export const ROW = "tr, li, article, [role=row], [role=listitem], [role=treeitem]";
const REGION = `${DIALOG}, ${ROW}, form, fieldset, nav, main, header, footer, aside, section, [role=menu], [role=tabpanel], [role=toolbar], [role=tablist]`;

/** Ids and class names that a framework counts out or hashes differ from build to build. */
export function looksGenerated(name: string): boolean {
  return /[:«»]|^_r_|^(css|sc|jss|svelte|ng|emotion|mui|radix|v|ember|react)-?\w*\d|^(css|sc)-|\d{3,}|(?=[a-f]*\d)[0-9a-f]{6,}/i.test(
    name,
  );
}

/** The web component that is drawn as this control alone. The app puts its identifiers there. */
function findHost(control: Element): Element | undefined {
  const root = control.getRootNode();
  const controls =
    root instanceof ShadowRoot ? root.querySelectorAll("a, button, input, select, textarea") : [];
  return controls.length === 1 && controls[0] === control ? (root as ShadowRoot).host : undefined;
}

function readAttributes(element: Element): Record<string, string> {
  const host = findHost(element);
  const chosen = element.matches("button, option, [type=radio], [type=checkbox]") ? ["value"] : [];
  const entries = [...ATTRIBUTES, ...ARIA, ...chosen].flatMap((name): [string, string][] => {
    const value =
      (/^(id|name|data-command)$/.test(name) && host?.getAttribute(name)) || element.getAttribute(name);
    if (!value || (/^(id|name|aria-controls)$/.test(name) && looksGenerated(value))) return [];
    // A query string may hold a token, and the origin differs from machine to machine.
    return [
      [
        name,
        name === "href"
          ? value.replace(location.origin, "").replace(/\?[^#]*|(?<=^(data|blob):).*/, "")
          : value,
      ],
    ];
  });
  return Object.fromEntries(entries);
}

export function stableClasses(element: Element): string[] {
  return [...element.classList].filter((name) => !looksGenerated(name) && !/hover|focus/i.test(name));
}

/** Whether an element is one of a run of cards or rows. `closely`: its twin also has children of the same tags. */
function isRepeated(element: Element, closely: boolean): boolean {
  const [kind] = element.classList;
  const isTwin = (other: Element | null): boolean =>
    other?.localName === element.localName &&
    other.classList[0] === kind &&
    other.childElementCount === element.childElementCount &&
    (!closely ||
      [...element.children].every((child, index) => child.localName === other.children[index]?.localName));
  const twinned = [element.previousElementSibling, element.nextElementSibling].some(isTwin);
  return element.matches(ROW) || (kind !== undefined && element.childElementCount > 1 && twinned);
}

function readItemName(element: Element, dom: DomSnapshot): string | undefined {
  // The parts of one card may share a layout class, and are not the run that the card is in.
  const boxes = selfAndAncestors(element)
    .slice(0, 7)
    .filter((box) => isRepeated(box, false));
  const item = boxes.find((box) => isRepeated(box, true)) ?? boxes[0];
  const leaves = item ? [item, ...descendants(item, 29)] : [];
  const first = leaves.find(
    (each) => [...each.childNodes].some((node) => node instanceof Text && node.data.trim()) && dom.text(each),
  );
  return first && settings.withoutSecrets(dom.text(first)).slice(0, 60);
}

function readTerm(element: Element, dom: DomSnapshot): string | undefined {
  if (hasControlRole(element)) return undefined;
  let node = (element.parentElement?.closest("dd") ?? element).previousSibling;
  for (let left = 6; node && left > 0; node = node.previousSibling, left--) {
    const words = node.textContent?.trim() ?? "";
    if (!words || words.length > 40) continue;
    if (node instanceof Element && node.matches("dt, label")) return dom.text(node) || undefined;
    if (/[:：]$/.test(words)) return words;
  }
  return undefined;
}

/** Words with digits are left out, since they are data that may differ from run to run. */
function readCaption(element: Element, dom: DomSnapshot): string | undefined {
  if (hasControlRole(element)) return undefined;
  for (const box of selfAndAncestors(element).slice(0, 3)) {
    for (let node = box.previousSibling, left = 6; node && left > 0; node = node.previousSibling, left--) {
      if (node instanceof Element && node.matches(HEADING)) return undefined;
      const plain = node instanceof Element && !hasControlRole(node) ? dom.text(node) : "";
      const words = node instanceof Text ? node.data.replace(/\s+/g, " ").trim() : plain;
      if (/\p{L}/u.test(words)) return words.length <= 40 && !/\d/.test(words) ? words : undefined;
    }
  }
  return undefined;
}

export function fingerprinter(dom: DomSnapshot): (element: Element) => Fingerprint {
  const headings = new Map<Element, Element | undefined>();
  const shown = new Set(queryAll(HEADING).filter((each) => !hiddenReason(each)));
  let heading: Element | undefined;
  for (const element of dom.elements) {
    headings.set(element, heading);
    if (shown.has(element)) heading = element;
  }
  // A region without a name of its own would be labelled with all its text, which changes with the data.
  const regionLabel = (region: Element): string =>
    region.matches(`${DIALOG}, ${ROW}, fieldset, [aria-label], [aria-labelledby]`) ||
    (!region.matches("main, header, footer, nav, aside") && region.getBoundingClientRect().height < 100)
      ? dom.label(region)
      : "";
  const asAncestor = memoize((each: Element): Fingerprint["ancestors"][number] | undefined =>
    each.matches(REGION) || getTestId(each) !== undefined
      ? { role: dom.role(each), label: regionLabel(each), testid: getTestId(each) }
      : undefined,
  );
  const nearestAncestors = (element: Element): Fingerprint["ancestors"] => {
    const found: Fingerprint["ancestors"] = [];
    for (const each of selfAndAncestors(element).slice(1)) {
      const ancestor = asAncestor(each);
      if (ancestor && found.push(ancestor) === 4) break;
    }
    return found;
  };
  return (element) => {
    const before = headings.get(element);
    const icons = [...element.querySelectorAll("i, svg")].slice(0, 2);
    return {
      tag: element.localName,
      role: dom.role(element),
      label: dom.label(element),
      testid: getTestId(element),
      attributes: readAttributes(element),
      classes: [...new Set([element, ...icons].flatMap(stableClasses))].slice(0, 8),
      ancestors: nearestAncestors(element),
      heading: before && dom.label(before),
      item: readItemName(element, dom),
      term: readTerm(element, dom),
      caption: readCaption(element, dom),
    };
  };
}

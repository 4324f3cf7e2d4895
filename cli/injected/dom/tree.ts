import { afterCall } from "./patch.js";
import { cachedRead } from "./read-cache.js";

const closedRoots = new WeakMap<Element, ShadowRoot>();
const shadowRoots = new Set<ShadowRoot>();
let onRoot = (_root: ShadowRoot): void => {};

function adopt(root: ShadowRoot): void {
  if (shadowRoots.has(root)) return;
  shadowRoots.add(root);
  onRoot(root);
}

/** Closed roots are kept too: a reader sees the secrets in them like any other. */
export function installTree(found: (root: ShadowRoot) => void): void {
  onRoot = found;
  afterCall(Element.prototype, "attachShadow", (root: ShadowRoot, host: Element) => {
    closedRoots.set(host, root);
    adopt(root);
  });
}

export function getShadowRoot(element: Element): ShadowRoot | undefined {
  const root = element.shadowRoot ?? closedRoots.get(element);
  if (root) adopt(root);
  return root;
}

export function roots(): (Document | ShadowRoot)[] {
  return [document, ...[...shadowRoots].filter((root) => root.isConnected)];
}

export function queryAll(selector: string): Element[] {
  return roots().flatMap((root) => [...root.querySelectorAll(selector)]);
}

/** Children as they are drawn: through shadow roots and slots. */
export function renderedChildren(element: Element): Iterable<Node> {
  const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  return assigned.length > 0 ? assigned : (getShadowRoot(element) ?? element).childNodes;
}

export function renderedParent(node: Node): Element | undefined {
  const parent = (node as Element).assignedSlot ?? node.parentNode;
  if (parent instanceof ShadowRoot) return parent.host;
  return parent instanceof Element ? parent : undefined;
}

/** The element and then its ancestors. */
export const selfAndAncestors = cachedRead((element: Element): readonly Element[] => {
  const line = [];
  for (let next: Element | undefined = element; next; next = renderedParent(next)) line.push(next);
  return line;
});

export function containsDeep(outer: Element, inner: Element): boolean {
  return outer.contains(inner) || selfAndAncestors(inner).includes(outer);
}

export function closest(element: Element, selector: string): Element | undefined {
  return selfAndAncestors(element).find((ancestor) => ancestor.matches(selector));
}

const UNDRAWN = new Set(["head", "script", "style", "template", "noscript", "title", "desc"]);

export function isDrawn(node: Node): node is Element {
  return node instanceof Element && !UNDRAWN.has(node.localName);
}

export function descendants(element: Element, found: Element[] = []): Element[] {
  const visit = (child: Node): void => {
    if (!isDrawn(child)) return;
    found.push(child);
    descendants(child, found);
  };
  if (element instanceof HTMLSlotElement) for (const child of renderedChildren(element)) visit(child);
  else {
    // Several times quicker than a list of child nodes.
    for (
      let child = (getShadowRoot(element) ?? element).firstElementChild;
      child;
      child = child.nextElementSibling
    )
      visit(child);
  }
  return found;
}

export function allElements(): Element[] {
  return document.documentElement ? descendants(document.documentElement) : [];
}

/** Each document numbers its elements from another start, so an id from the page before names nothing here. */
const FIRST_ID = (1 + Math.floor(Math.random() * 2 ** 28)) * 2 ** 24;
const ids = new WeakMap<Element, number>();
const byId: WeakRef<Element>[] = [];

/** Elements are named to the runner by number. */
export function elementToId(element: Element): number {
  if (!ids.has(element)) ids.set(element, FIRST_ID + byId.push(new WeakRef(element)) - 1);
  return ids.get(element) ?? -1;
}

export function idToElement(id: number): Element {
  return byId[id - FIRST_ID]?.deref() ?? document.createElement("span");
}

export function isSelector(css: string): boolean {
  try {
    document.createDocumentFragment().querySelector(css);
    return true;
  } catch {
    return false;
  }
}

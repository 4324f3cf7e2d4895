import { afterCall } from "./patch.js";
import { cachedRead } from "./read-cache.js";

/** The element that holds the panel of `record`, which is no part of the app. */
export const PANEL_TAG = "manualwright-panel";

const { ELEMENT_NODE, TEXT_NODE } = Node;

const closedRoots = new WeakMap<Element, ShadowRoot>();
const shadowRoots = new Set<ShadowRoot>();
let onRoot = (_root: ShadowRoot): void => {};

function adopt(root: ShadowRoot): void {
  if (shadowRoots.has(root) || root.host.localName === PANEL_TAG) return;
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
  if (!root || element.localName === PANEL_TAG) return undefined;
  adopt(root);
  return root;
}

export function roots(): (Document | ShadowRoot)[] {
  return [document, ...[...shadowRoots].filter((root) => root.isConnected)];
}

export function queryAll(selector: string): Element[] {
  return roots().flatMap((root) => [...root.querySelectorAll(selector)]);
}

/** Children as they are drawn: through shadow roots and slots. */
export function renderedChildren(element: Element): Node[] {
  const children =
    element.localName === "slot" && element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  if (children.length > 0) return children;
  // Several times quicker than `childNodes`.
  for (let child = (getShadowRoot(element) ?? element).firstChild; child; child = child.nextSibling)
    children.push(child);
  return children;
}

/** Much quicker than `instanceof`, which counts in a walk of the whole document. */
export function isText(node: Node): node is Text {
  return node.nodeType === TEXT_NODE;
}

export function renderedParent(node: Node): Element | undefined {
  const parent = (node as Element).assignedSlot ?? node.parentNode;
  if (parent?.nodeType === ELEMENT_NODE) return parent as Element;
  return parent instanceof ShadowRoot ? parent.host : undefined;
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

const labelsByControl = cachedRead((root: Node): Map<Element, HTMLLabelElement[]> => {
  const tied = new Map<Element, HTMLLabelElement[]>();
  for (const label of (root as ParentNode).querySelectorAll("label")) {
    const { control } = label;
    if (control) tied.set(control, [...(tied.get(control) ?? []), label]);
  }
  return tied;
});

/** As `labels`, which searches the whole document again for each control. */
export function tiedLabels(control: Element): readonly HTMLLabelElement[] {
  return ("labels" in control && labelsByControl(control.getRootNode()).get(control)) || [];
}

const UNDRAWN = new Set(["head", "script", "style", "template", "noscript", "title", "desc", PANEL_TAG]);

export function isDrawn(node: Node): node is Element {
  return node.nodeType === ELEMENT_NODE && !UNDRAWN.has((node as Element).localName);
}

/** In the order in which they are drawn, up to `limit`. */
export function descendants(element: Element, limit = Number.POSITIVE_INFINITY): Element[] {
  const found: Element[] = [];
  const visit = (child: Element): void => {
    const name = child.localName;
    if (UNDRAWN.has(name) || found.length >= limit) return;
    found.push(child);
    visitChildren(child, name);
  };
  const visitChildren = (parent: Element, name: string): void => {
    if (name === "slot") {
      for (const child of renderedChildren(parent)) if (isDrawn(child)) visit(child);
      return;
    }
    // Several times quicker than a list of child nodes.
    let child = (getShadowRoot(parent) ?? parent).firstElementChild;
    for (; child && found.length < limit; child = child.nextElementSibling) visit(child);
  };
  visitChildren(element, element.localName);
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

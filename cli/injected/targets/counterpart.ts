import { normalizeText } from "../../record/normalize-text.js";
import { closest, descendants, idToElement, renderedParent, selfAndAncestors } from "../dom/tree.js";
import { hiddenReason } from "../dom/visibility.js";
import { fieldLabels } from "../labels/naming.js";
import { currentDom, type DomSnapshot } from "./dom-snapshot.js";
import { looksGenerated, ROW, stableClasses } from "./fingerprint.js";

const READERS = {
  readerName: (element, dom) => dom.readerName(element),
  label: (element, dom) => dom.label(element),
  name: (element, dom) => dom.name(element),
  fieldLabel: (element) => fieldLabels(element)[0] ?? "",
  placeholder: (element) => element.getAttribute("placeholder") ?? "",
  text: (element, dom) => (element instanceof HTMLOptionElement ? element.label : dom.text(element)),
} satisfies Record<string, (element: Element, dom: DomSnapshot) => string>;
type Reader = keyof typeof READERS;

const READERS_BY_KEY: Record<string, Reader[]> = {
  name: ["readerName", "label", "name"],
  label: ["fieldLabel", "label", "readerName"],
  placeholder: ["placeholder"],
  text: ["text"],
};
const ITEM = `${ROW}, option, [role=option]`;
const IDENTIFYING = /^(id|name|for|href|type|data-(?!.*(index|position|row|order)).*)$/;

/** Where some words stand, told without words, so that the same place can be found in another language. */
export interface WordSource {
  reader: Reader;
  /** All that the reader gave. */
  text: string;
  tag: string;
  role: string;
  /** The attributes that no other element of its kind has. */
  identities: string[];
  classes: string;
  /** From the element up to the root. */
  path: string[];
  /** It is in a row or an option, whose words are often data. */
  inItem: boolean;
  /** See `isMovable`. */
  movable: boolean;
}

function readIdentities(element: Element): string[] {
  return selfAndAncestors(element)
    .slice(0, 4)
    .flatMap((each, depth) =>
      [...each.attributes]
        .filter(({ name, value }) =>
          name === "value"
            ? each.matches("option, button, li, [type=radio], [type=checkbox]")
            : IDENTIFYING.test(name) && !(name === "id" && (/\d/.test(value) || looksGenerated(value))),
        )
        .map(({ name, value }) => `${depth} ${name}=${value}`),
    );
}

function readClasses(element: Element): string {
  return [element, ...element.querySelectorAll("i, svg")].slice(0, 3).flatMap(stableClasses).join(" ");
}

function readPath(element: Element): string[] {
  const kind = (each: Element): string => `${each.localName}.${stableClasses(each)[0] ?? ""}`;
  return selfAndAncestors(element).map((each) => {
    const twins = [...(each.parentNode?.children ?? [])].filter((other) => kind(other) === kind(each));
    return `${kind(each)} ${twins.indexOf(each)}/${twins.length}`;
  });
}

/** Whether its place says nothing of which item it is: the list is alphabetical, or draws only what is in view. */
function isMovable(element: Element): boolean {
  const item = closest(element, ITEM);
  const list = item && renderedParent(item);
  if (!item || !list) return false;
  const drawn = list.childElementCount * item.getBoundingClientRect().height;
  const isVirtual = selfAndAncestors(list)
    .slice(0, 4)
    .some(
      (each) =>
        each.scrollHeight > Math.max(each.clientHeight, drawn) * 2 && each !== document.scrollingElement,
    );
  if (isVirtual && drawn > 0) return true;
  const texts = [...list.children]
    .filter((each) => !each.matches("[value=''], :disabled"))
    .map((each) => each.textContent?.trim() ?? "");
  const { compare } = new Intl.Collator(navigator.language);
  return texts.length > 2 && texts.slice(1).every((text, index) => compare(texts[index] ?? "", text) < 0);
}

function sameKind({ tag, role }: Pick<WordSource, "tag" | "role">, dom: DomSnapshot): Element[] {
  const shows = (each: Element): boolean => !hiddenReason(closest(each, "select") ?? each);
  const options = tag === "option" ? [...document.querySelectorAll("datalist option")] : [];
  const drawn = dom.elements.filter((each) => each.localName === tag && dom.role(each) === role);
  // The real input of a checkbox or a file field is often hidden.
  return [...new Set([...drawn.filter((each) => tag === "input" || shows(each)), ...options])];
}

function describeSource(element: Element, reader: Reader, dom: DomSnapshot): WordSource {
  const kind = { tag: element.localName, role: dom.role(element) };
  const others = new Set(
    sameKind(kind, dom)
      .filter((each) => each !== element)
      .flatMap(readIdentities),
  );
  return {
    ...kind,
    reader,
    text: READERS[reader](element, dom),
    identities: readIdentities(element).filter((each) => !others.has(each)),
    classes: readClasses(element),
    path: readPath(element),
    inItem: !!closest(element, ITEM),
    movable: isMovable(element),
  };
}

/**
 * The element, in or around this one, that gives a step some words. `key` is the target's key that has them. Under any
 * other key they may be a part of a text.
 */
export function findWordSource(id: number, key: string, words: string): WordSource | undefined {
  const dom = currentDom();
  const wanted = normalizeText(words);
  const around = selfAndAncestors(idToElement(id));
  const read = (element: Element, reader: Reader): string => normalizeText(READERS[reader](element, dom));
  for (const element of around) {
    const readers = READERS_BY_KEY[key];
    const reader = readers?.find((each) => read(element, each) === wanted);
    if (reader) return describeSource(element, reader, dom);
    if (readers) continue;
    const options =
      element instanceof HTMLSelectElement ? element.options : element.querySelectorAll("option");
    const inside = [element, ...descendants(element), ...options];
    const holder =
      inside.findLast((each) => read(each, "text") === wanted) ??
      (key === "option" ? undefined : inside.findLast((each) => read(each, "text").includes(wanted)));
    if (holder) return describeSource(holder, "text", dom);
    if (key === "option") break;
  }
  return undefined;
}

function single(elements: Element[]): Element | undefined {
  return elements.length === 1 ? elements[0] : undefined;
}

/** Nothing when the element has another number of twins beside it, or another fits as well. */
function findByPath({ path, classes }: WordSource, all: Element[]): Element | undefined {
  const alike = all.filter((each) => readClasses(each) === classes);
  if (alike.length === 1 && (classes !== "" || all.length === 1)) return alike[0];
  const scores = alike.map((each) => {
    const own = readPath(each);
    const differs = own.findIndex((part, depth) => part !== path[depth]);
    return differs < 0 ? Number.POSITIVE_INFINITY : differs;
  });
  const best = Math.max(1, ...scores);
  return single(alike.filter((_, index) => scores[index] === best));
}

/** What the same element says in this page's language. */
export function readCounterpart(source: WordSource): string | undefined {
  const dom = currentDom();
  const all = sameKind(source, dom);
  const read = (element: Element): string => READERS[source.reader](element, dom);
  const identities = all.map(readIdentities);
  const identified = source.identities
    .map((identity) => single(all.filter((_, index) => identities[index]?.includes(identity))))
    .find(Boolean);
  if (identified) return read(identified) || undefined;
  const unchanged = all.some((each) => read(each) === source.text);
  if (unchanged && source.inItem) return source.text;
  const placed = findByPath(source, all);
  if (!placed) return unchanged ? source.text : undefined;
  const words = read(placed);
  // A button that says the same in every row is found in any order.
  const namesItem = all.filter((each) => read(each) === words).length === 1;
  return (namesItem && source.movable && isMovable(placed)) || words === "" ? undefined : words;
}

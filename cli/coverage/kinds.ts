import type { Fingerprint } from "../record/record.js";

/** An element, and the screen that it was on. */
export interface Placed {
  route: string;
  dialog?: string;
  fingerprint: Fingerprint;
}

/** For each row of a list, the names of its controls. */
type Rows = Map<string, Set<string>>;

const MENU_ROLES = new Set(["navigation", "menu", "menubar", "tablist", "toolbar", "radiogroup"]);
/** Landmarks that stay as the page changes. */
export const SHARED_LANDMARKS = new Set(["navigation", "banner", "contentinfo", "complementary"]);
const numbers = /[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|(?<![\p{sc=Latin}\d])\d+(?![\p{sc=Latin}\d])/giu;
const segmenter = new Intl.Segmenter(undefined, { granularity: "word" });

function unnumbered(text: string): string {
  return text.replace(numbers, "#");
}

function splitWords(name: string): string[] {
  const segments = [...segmenter.segment(name.replace(/[_.:]/g, " "))];
  return segments.filter(({ isWordLike }) => isWordLike).map(({ segment }) => segment);
}

/** An icon with no name is told from its neighbours by its classes. */
function controlName({ testid, label, attributes, classes }: Fingerprint): string {
  return unnumbered(testid ?? (label || attributes.id || classes.join(" ")));
}

/** The entries of a menu or a side bar are often list items, but each is a control of its own. */
function findRow({ route, fingerprint }: Placed): { list: string; row: string; role: string } | undefined {
  const { ancestors } = fingerprint;
  const index = ancestors.findIndex(
    ({ role, testid = "" }) => ["row", "listitem", "article"].includes(role) || unnumbered(testid) !== testid,
  );
  const row = ancestors[index];
  if (!row || ancestors.some(({ role }) => MENU_ROLES.has(role))) return undefined;
  // So is each icon of a bar, whose items have no text.
  const wordless = !row.label && !row.testid && fingerprint.item === undefined;
  if (wordless && row.role === "listitem" && !linksToItem(fingerprint)) return undefined;
  const list = JSON.stringify([route, ancestors.slice(index + 1).map(({ role, testid }) => testid ?? role)]);
  return { list, row: JSON.stringify([row, fingerprint.item]), role: row.role };
}

/** The part of a control's name that other rows share: "Edit" of "Edit Gate West". */
function sharedPart(name: string, rows: Rows): string {
  const names = [...rows.values()].map((row) => [...row]);
  const words = names.map((row) => new Set(row.flatMap(splitWords)));
  const shared = splitWords(name).filter(
    (word) => words.filter((row) => row.has(word)).length > rows.size * 0.7,
  );
  if (shared.length > 0) return shared.join(" ");
  return names.filter((row) => row.includes(name)).length > 1 ? name : "";
}

/**
 * Returns a function that gives each element a key. The key is the same for one control in every row of a list, and
 * on every screen.
 */
export function createClassifier(controls: Placed[]): (element: Placed) => string {
  const lists = new Map<string, Rows>();
  for (const control of controls) {
    const place = findRow(control);
    if (!place) continue;
    const rows = lists.get(place.list) ?? new Map();
    lists.set(place.list, rows);
    rows.set(place.row, (rows.get(place.row) ?? new Set()).add(controlName(control.fingerprint)));
  }
  const kindInRow = (element: Placed) => {
    const place = findRow(element);
    const rows = place && lists.get(place.list);
    if (!place || !rows) return undefined;
    const { role } = element.fingerprint;
    const part = sharedPart(controlName(element.fingerprint), rows);
    // A list whose items each hold one differently named control is a list of settings, unless they link to
    // records.
    const alone = place.role === "listitem" && rows.get(place.row)?.size === 1;
    if (alone && !part && !linksToItem(element.fingerprint)) return undefined;
    return JSON.stringify([place.list, role, part]);
  };
  return (element) => kindInRow(element) ?? controlKey(element);
}

/** True for a link to one record, such as /cameras/7, and false for one such as /settings. */
function linksToItem({ attributes }: Fingerprint): boolean {
  return /\w[/=]./.test((attributes.href ?? "").replace(/^\w+:\/\/[^/]*/, ""));
}

function controlKey({ route, dialog, fingerprint }: Placed): string {
  const { role, testid, ancestors, item, label } = fingerprint;
  if (testid) return JSON.stringify([controlName(fingerprint)]);
  const around = ancestors.some((ancestor) => SHARED_LANDMARKS.has(ancestor.role));
  // Cards have no role, so a control in one is recognised by having the card's title in its label.
  const inCard = item && !around && label.includes(item) && (label !== item || linksToItem(fingerprint));
  const name = inCard
    ? unnumbered(label.replace(item, ""))
    : role === "option"
      ? ""
      : controlName(fingerprint);
  return JSON.stringify([around || role === "link" ? "" : route, dialog, role, name]);
}

import { targetFault } from "../../manifest/checks/brittle-targets.js";
import type { LocalTarget } from "../../manifest/targets.js";
import { withPointerEvents } from "../dom/hit.js";
import { errorIndicators, isSmall, looksTransient, MESSAGE } from "../dom/indicators.js";
import { closest, containsDeep, idToElement, renderedChildren, selfAndAncestors } from "../dom/tree.js";
import { refusedFields } from "../dom/validation.js";
import { hiddenReason } from "../dom/visibility.js";
import { INPUT } from "../labels/kinds.js";
import { DIALOG, HEADING, isControl } from "../labels/naming.js";
import { hasClass } from "../labels/pieces.js";
import { TABLE_ROW } from "../labels/tables.js";
import { isReachable, targetChain } from "./chain.js";
import { currentDom, type DomSnapshot } from "./dom-snapshot.js";
import { ROW } from "./fingerprint.js";
import { ownTargets, uniqueTarget } from "./unique.js";

/** In the order in which they tell that a task has worked. */
const KINDS = ["message", "heading", "row", "text", "control"] as const;
const MAX_OF_A_KIND = 8;
const LONGEST_TEXT = 300;
/** The classes of a message that the server draws into the next page. */
const FLASH = /(^|[\s_-])(flash|alert|notice|success|messagelist)([\s_-]|$)/i;

/** A text that was not on the page before. */
export interface Appearance {
  kind: (typeof KINDS)[number];
  text: string;
  /** Names its element alone, often by the text. */
  target: LocalTarget;
  /** Names its element, or a small one around it, without the text. */
  holder: LocalTarget;
  /** Whether `holder` matches nothing else. */
  unique: boolean;
  /** The dialog that it is in. */
  dialog?: LocalTarget;
  error: boolean;
}

function hasOwnText(element: Element): boolean {
  return [...renderedChildren(element)].some((node) => node instanceof Text && node.data.trim() !== "");
}

function classify(element: Element): Appearance["kind"] {
  if (selfAndAncestors(element).slice(0, 3).some(isControl)) return "control";
  const around = selfAndAncestors(element).slice(0, 4);
  if (
    closest(element, `${MESSAGE}, output`) ||
    around.some((each) => !closest(each, ROW) && looksTransient(each, true)) ||
    around.some((each) => hasClass(each, FLASH) && isSmall(each) && !closest(each, TABLE_ROW))
  )
    return "message";
  if (closest(element, HEADING)) return "heading";
  return closest(element, ROW) ? "row" : "text";
}

function findHolder(element: Element, dom: DomSnapshot): Pick<Appearance, "holder" | "unique"> {
  const around = selfAndAncestors(element)
    .slice(0, 4)
    .filter((each) => each !== document.body && dom.text(each).length <= LONGEST_TEXT);
  const ways = around.flatMap((each): LocalTarget[] => [
    ...(each.matches("[role=status], [role=alert], output") ? [{ role: dom.role(each) }] : []),
    ...ownTargets(each, dom, false).filter(({ testid, css }) => testid ?? /[#.]/.test(css ?? "")),
  ]);
  const rank = ({ testid, role }: LocalTarget): number => (testid ? 0 : role ? 1 : 2);
  const alone = ways
    .sort((a, b) => rank(a) - rank(b))
    .find(
      (way) => dom.find(targetChain(way)).filter((each) => isReachable(dom.visibility(each))).length === 1,
    );
  return { holder: alone ?? ways[0] ?? { css: CSS.escape(element.localName) }, unique: !!alone };
}

function lastingTarget(element: Element | undefined, dom: DomSnapshot): LocalTarget | undefined {
  const target = element && uniqueTarget(element, dom, false);
  return target && !targetFault(target) ? target : undefined;
}

/** What a page says, also behind a dialog. */
export interface PageTexts {
  texts: string[];
  /** Those of them that are headings, in order. */
  headings: string[];
}

/** The page's texts, and those in reach that are new. A link's words are new once they are a heading. */
export function readChanges(before?: PageTexts): PageTexts & { appeared: Appearance[]; refused?: boolean } {
  return withPointerEvents(() => {
    const dom = currentDom();
    const elements = dom.elements.filter(
      (each) =>
        hasOwnText(each) && !each.matches("option, textarea, body") && !hiddenReason(each) && dom.text(each),
    );
    const texts = [...new Set(elements.map(dom.text))];
    const titles = new Set(elements.filter((each) => closest(each, HEADING) && !closest(each, "a, button")));
    const headings = [...titles].map(dom.text);
    const [knownTexts, knownHeadings] = [new Set(before?.texts), new Set(before?.headings)];
    // The user may act before the page was first read. Any message may then be the answer.
    const isNew = (each: Element): boolean =>
      before
        ? !(titles.has(each) ? knownHeadings : knownTexts).has(dom.text(each))
        : !!closest(each, `${MESSAGE}, output`);
    const fresh = elements
      .filter((each) => isNew(each) && dom.text(each).length <= LONGEST_TEXT)
      .slice(0, 400)
      .filter((each) => !closest(each, INPUT) && isReachable(dom.visibility(each)))
      .map((element) => ({ element, kind: classify(element) }));
    const errors = errorIndicators();
    const appeared = KINDS.flatMap((kind) =>
      fresh.filter((each) => each.kind === kind).slice(0, MAX_OF_A_KIND),
    ).map(({ element, kind }) => ({
      kind,
      text: dom.text(element),
      target: uniqueTarget(element, dom, true),
      ...findHolder(element, dom),
      dialog: lastingTarget(closest(element, DIALOG), dom),
      error: errors.some((each) => containsDeep(each, element)),
    }));
    return { texts, headings, appeared, refused: refusedFields().length > 0 };
  });
}

/** The dialog or else the form around an element, if a lasting target names it. */
export function findFormTarget(element: Element, dom: DomSnapshot): LocalTarget | undefined {
  return lastingTarget(closest(element, DIALOG) ?? closest(element, "form, [role=form]"), dom);
}

export function formTarget(id: number): LocalTarget | undefined {
  return withPointerEvents(() => findFormTarget(idToElement(id), currentDom()));
}

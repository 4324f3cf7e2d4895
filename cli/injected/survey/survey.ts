import { withPointerEvents } from "../dom/hit.js";
import { errorIndicators } from "../dom/indicators.js";
import { withReadCache } from "../dom/read-cache.js";
import { containsDeep } from "../dom/tree.js";
import { hiddenReason } from "../dom/visibility.js";
import { HEADING, isControl } from "../labels/naming.js";
import { screenNames } from "../labels/screen-names.js";
import { isReachable } from "../targets/chain.js";
import { currentDom, type DomSnapshot } from "../targets/dom-snapshot.js";
import { isPartOfControl } from "../targets/listed.js";
import { type ControlFacts, findHoverTriggers, isPlainEntry, readControl } from "./controls.js";
import { familyPath, findArea } from "./layout.js";
import { findOverlay, type OverlayFacts } from "./overlay.js";

export interface PageFacts {
  /** What a reader would call the screen. */
  name: string;
  title: string;
  headings: string[];
  /** The words over columns and beside values, which pages of one kind share. */
  captions: string[];
  showsError: boolean;
  asksForPassword: boolean;
  overlay?: OverlayFacts;
  controls: ControlFacts[];
}

/** Of a long list, the first entries tell all that the rest would. */
const MAX_OF_A_FAMILY = 100;
const MAX_TEXTS = 60;

function listControls(dom: DomSnapshot, triggers: Set<Element>): Element[] {
  const counts = new Map<string, number>();
  return dom.elements.filter((element) => {
    const isWanted =
      triggers.has(element) ||
      (isControl(element) ? !isPartOfControl(element, dom) : isPlainEntry(element, dom));
    if (!isWanted || dom.visibility(element).state === "hidden") return false;
    const family = familyPath(element);
    counts.set(family, (counts.get(family) ?? 0) + 1);
    return (counts.get(family) ?? 0) <= MAX_OF_A_FAMILY;
  });
}

/** `before` has the family and the name of each control that showed before the last step. */
export function survey(before?: string[]): PageFacts {
  return withPointerEvents(() =>
    withReadCache(() => {
      const dom = currentDom();
      const triggers = findHoverTriggers(dom);
      const elements = listControls(dom, triggers).filter((each) => isReachable(dom.visibility(each)));
      const controls = elements.map((each) => readControl(each, dom));
      const known = new Set(before);
      const isNew = controls.map(({ family, name }) => !!before && !known.has(`${family} ${name}`));
      const added = elements.filter((each, index) => isNew[index] && isControl(each));
      const overlay = findOverlay(elements.filter(isControl), added, dom);
      for (const [index, element] of elements.entries()) {
        const { traits } = controls[index] as ControlFacts;
        if (isNew[index]) traits.push("new");
        if (triggers.has(element)) traits.push("hidesMenu");
        if (overlay && containsDeep(overlay.box, element)) traits.push("inOverlay");
      }
      const shown = (selector: string): Element[] =>
        dom.elements.filter((each) => each.matches(selector) && !hiddenReason(each)).slice(0, MAX_TEXTS);
      const texts = (selector: string): string[] =>
        shown(selector)
          .filter((each) => findArea(each) !== "navigation")
          .map(dom.label)
          .filter(Boolean);
      return {
        name: screenNames().screen,
        title: document.title,
        headings: texts(HEADING),
        captions: texts("th, [role=columnheader], dt, legend"),
        showsError: errorIndicators().length > 0,
        asksForPassword: shown("input[type=password]").length > 0,
        overlay: overlay?.facts,
        controls,
      };
    }),
  );
}

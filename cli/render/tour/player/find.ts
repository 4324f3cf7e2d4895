// The player finds a control with the code that found it in the run, so a target means the same in both.
import { containsDeep } from "../../../injected/dom/tree.js";
import { visiblePart } from "../../../injected/dom/visibility.js";
import { isReachable, targetChain } from "../../../injected/targets/chain.js";
import { DomSnapshot } from "../../../injected/targets/dom-snapshot.js";
import type { TourAction } from "../tour.js";

/** The controls that an action names and that the user can see or scroll to. `card` is kept out of the search. */
export function findControls({ target, gesture }: TourAction, card: HTMLElement): Element[] {
  if (!target) return [];
  // Otherwise the card would count as covering what lies under it, and its words as the app's.
  card.style.setProperty("visibility", "hidden", "important");
  try {
    const dom = new DomSnapshot();
    const named = dom.find(targetChain(target)).filter((element) => !containsDeep(card, element));
    const reachable = named.filter((element) => isReachable(dom.visibility(element)));
    if (reachable.length === 0 && gesture === "upload") return named.flatMap(standInForFileField);
    return target.nth ? reachable.slice(target.nth - 1, target.nth) : reachable;
  } finally {
    card.style.removeProperty("visibility");
  }
}

/** A file field is usually hidden behind its label or a button beside it. */
function standInForFileField(field: Element): Element[] {
  const around = (field as HTMLInputElement).labels?.[0] ?? field.parentElement;
  return around && around !== document.body && around.getClientRects().length > 0
    ? [visiblePart(around)]
    : [];
}

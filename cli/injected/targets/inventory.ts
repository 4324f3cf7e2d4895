import type { LocalTarget } from "../../manifest/targets.js";
import type { ElementInfo, TargetSnapshot } from "../../record/record.js";
import { changes } from "../dom/changes.js";
import { withPointerEvents } from "../dom/hit.js";
import { MESSAGE } from "../dom/indicators.js";
import { withReadCache } from "../dom/read-cache.js";
import { containsDeep, elementToId, idToElement, queryAll } from "../dom/tree.js";
import type { Visibility } from "../dom/visibility.js";
import { SEGMENTED } from "../labels/kinds.js";
import {
  DIALOG,
  describeElement,
  getTestId,
  HEADING,
  isControl,
  isPassword,
  readStates,
  shownValue,
  wrappedField,
} from "../labels/naming.js";
import { type FoundSecrets, findSecrets } from "../redaction/find-secrets.js";
import { settings } from "../settings.js";
import { targetChain } from "./chain.js";
import { currentDom, type DomSnapshot } from "./dom-snapshot.js";
import { fingerprinter } from "./fingerprint.js";
import { isEntry, isPartOfControl } from "./listed.js";
import { uniqueTarget } from "./unique.js";

/** An element's visibility, in a form that can leave the page. */
export interface ElementPosition extends Omit<Visibility, "cover"> {
  id: number;
}

export function toPosition(element: Element, { cover, why, ...visibility }: Visibility): ElementPosition {
  return { id: elementToId(element), ...visibility, why: cover ? describeElement(cover) : why };
}

export interface InventoryEntry extends ElementPosition {
  info: Omit<ElementInfo, "box">;
}

export interface Inventory {
  title: string;
  width: number;
  height: number;
  dialog?: string;
  testIds: number;
  headings: string[];
  messages: string[];
  entries: InventoryEntry[];
  /** How many elements out of the window were left out for their number. */
  omitted: number;
  secrets: FoundSecrets;
}

/**
 * `record` is quick, as every step takes one, and gives what locks hold. `target` adds the most lasting targets.
 * `listing` is for a person or an agent: it also has the names that a reader sees, and rows and options without a role.
 */
export type Detail = "record" | "target" | "listing";

/** Past so many elements out of the window, a listing helps nobody and costs seconds. */
const MAX_OFFSCREEN = 500;

let lastRecorded: { screen: string; targets: LocalTarget[] } | undefined;

/** Finding the targets is half of an inventory's cost, and most steps in a form leave every one of them as it was. */
function recordedTargets(elements: Element[], dom: DomSnapshot): LocalTarget[] {
  const screen = JSON.stringify([
    changes.structure,
    settings.secrets.length,
    dom.displayed.elements.length,
    elements.map((each) => [elementToId(each), getTestId(each), dom.role(each), dom.label(each)]),
  ]);
  const earlier = lastRecorded?.screen === screen ? lastRecorded.targets : [];
  const targets = elements.map((element, index) => {
    const target = earlier[index];
    // A selector may name a class that has gone since.
    const holds = target && targetChain(target).every(({ css }) => css === undefined || element.closest(css));
    return holds ? target : uniqueTarget(element, dom, false);
  });
  lastRecorded = { screen, targets };
  return targets;
}

function toEntries(elements: Element[], dom: DomSnapshot, detail: Detail): InventoryEntry[] {
  const fingerprint = fingerprinter(dom);
  const recorded = detail === "record" ? recordedTargets(elements, dom) : [];
  return elements.map((element, index) => {
    const visibility = dom.visibility(element);
    const field = element.matches("[role=row]") ? undefined : wrappedField(element);
    const value = field && shownValue(field);
    const info = {
      testid: getTestId(element),
      target: recorded[index] ?? uniqueTarget(element, dom, true),
      role: dom.role(field ?? element),
      label: (detail === "listing" && isNamed(element) && dom.readerName(element)) || dom.label(element),
      value: field && value && isPassword(field) ? "[redacted]" : value || undefined,
      states: [...readStates(element), ...(/offscreen|underBar/.test(visibility.state) ? ["offscreen"] : [])],
      control: isControl(element) || (detail === "listing" && element.matches(SEGMENTED)),
      fingerprint: fingerprint(element),
    };
    return { ...toPosition(element, { ...visibility, cover: undefined }), info };
  });
}

function isNamed(element: Element): boolean {
  return isControl(element) || element.matches(`${SEGMENTED}, tr, [role=row]`);
}

export function entries(ids: number[]): InventoryEntry[] {
  return withPointerEvents(() => toEntries(ids.map(idToElement), currentDom(), "target"));
}

export function targetSnapshots(ids: number[]): Omit<TargetSnapshot, "slot" | "target">[] {
  const fingerprints = withReadCache(() => ids.map(idToElement).map(fingerprinter(currentDom())));
  return fingerprints.map((fingerprint) => ({ label: fingerprint.label, fingerprint }));
}

/** A dialog that does not say it is modal still is, when its backdrop covers every other control in the window. */
function withoutBlocked(listed: Element[], dom: DomSnapshot): Element[] {
  const dialog = listed.findLast((element) => element.matches(DIALOG));
  if (!dialog || dom.modal) return listed;
  const states = dom.elements
    .filter((element) => isControl(element) && !containsDeep(dialog, element))
    .map((element) => dom.visibility(element).state);
  if (states.includes("visible") || !states.includes("covered")) return listed;
  return listed.filter(
    (element) => containsDeep(dialog, element) || dom.visibility(element).state === "visible",
  );
}

/** What a reader can see or scroll to. */
export function inventory(detail: Detail = "record"): Inventory {
  return withPointerEvents(() => {
    const dom = currentDom();
    const listing = detail === "listing";
    const listed = new Set<Element>();
    const landmarks = new Set(queryAll(`${DIALOG}, ${HEADING}, ${MESSAGE}`));
    let away = 0;
    for (const element of dom.displayed.elements) {
      const usual = getTestId(element) !== undefined || landmarks.has(element) || isControl(element);
      if (usual ? listing && isPartOfControl(element, dom) : !(listing && isEntry(element, dom, listed)))
        continue;
      const { state } = dom.visibility(element);
      if (
        state === "offscreen"
          ? ++away <= MAX_OFFSCREEN
          : state === "visible" || (listing && state === "underBar")
      )
        listed.add(element);
    }
    const shown = listing ? withoutBlocked([...listed], dom) : [...listed];
    const texts = (selector: string): string[] =>
      shown
        .filter((element) => element.matches(selector))
        .map(dom.label)
        .filter(Boolean);
    const dialog = dom.modal ?? shown.findLast((element) => element.matches(DIALOG));
    return {
      title: document.title,
      width: innerWidth,
      height: innerHeight,
      dialog: dialog && dom.label(dialog),
      testIds: dom.elements.filter((element) => getTestId(element) !== undefined).length,
      headings: texts(HEADING),
      messages: [...new Set(texts(MESSAGE))],
      entries: toEntries(shown, dom, detail),
      omitted: Math.max(0, away - MAX_OFFSCREEN),
      secrets: findSecrets(dom),
    };
  });
}

import type { ElementInfo, TargetSnapshot } from "../../record/record.js";
import { withPointerEvents } from "../dom/hit.js";
import { MESSAGE } from "../dom/indicators.js";
import { withReadCache } from "../dom/read-cache.js";
import { elementOf, idOf } from "../dom/tree.js";
import type { Visibility } from "../dom/visibility.js";
import {
  DIALOG,
  describe,
  getTestId,
  HEADING,
  isControl,
  isPassword,
  readStates,
  shownValue,
  wrappedField,
} from "../labels/naming.js";
import { type FoundSecrets, findSecrets } from "../redaction/find-secrets.js";
import { isReachable } from "./chain.js";
import { currentDom, type DomSnapshot } from "./dom-snapshot.js";
import { fingerprinter } from "./fingerprint.js";
import { uniqueTarget } from "./unique.js";

/** A sight that can leave the page. */
export interface Located extends Omit<Visibility, "cover"> {
  id: number;
}

export function located(element: Element, { cover, why, ...visibility }: Visibility): Located {
  return { id: idOf(element), ...visibility, why: cover ? describe(cover) : why };
}

export interface Entry extends Located {
  seen: Omit<ElementInfo, "box">;
}

export interface Inventory {
  title: string;
  width: number;
  height: number;
  dialog?: string;
  testIds: number;
  headings: string[];
  messages: string[];
  entries: Entry[];
  secrets: FoundSecrets;
}

/** Past so many elements out of the window, a listing helps nobody and costs seconds. */
const MOST_AWAY = 500;

function entriesOf(elements: Element[], dom: DomSnapshot): Entry[] {
  const fingerprintOf = fingerprinter(dom);
  return elements.map((element) => {
    const visibility = dom.visibility(element);
    const field = wrappedField(element);
    const value = field && shownValue(field);
    const seen = {
      testid: getTestId(element),
      target: uniqueTarget(element, dom),
      role: dom.role(field ?? element),
      label: dom.label(element),
      value: field && value && isPassword(field) ? "[redacted]" : value || undefined,
      states: [...readStates(element), ...(visibility.state === "away" ? ["offscreen"] : [])],
      control: isControl(element),
      fingerprint: fingerprintOf(element),
    };
    return { ...located(element, { ...visibility, cover: undefined }), seen };
  });
}

export function entries(ids: number[]): Entry[] {
  return withPointerEvents(() => entriesOf(ids.map(elementOf), currentDom()));
}

export function targetSnapshots(ids: number[]): Omit<TargetSnapshot, "slot" | "target">[] {
  const fingerprints = withReadCache(() => ids.map(elementOf).map(fingerprinter(currentDom())));
  return fingerprints.map((fingerprint) => ({ label: fingerprint.label, fingerprint }));
}

/** What a reader can see or scroll to. */
export function inventory(): Inventory {
  return withPointerEvents(() => {
    const dom = currentDom();
    const listed = (element: Element): boolean =>
      getTestId(element) !== undefined ||
      element.matches(`${DIALOG}, ${HEADING}, ${MESSAGE}`) ||
      isControl(element);
    let room = MOST_AWAY;
    const shown = dom.elements.filter(listed).filter((element) => {
      const visibility = dom.visibility(element);
      return visibility.state === "away"
        ? room-- > 0
        : isReachable(visibility) && visibility.state !== "barred";
    });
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
      entries: entriesOf(shown, dom),
      secrets: findSecrets(dom),
    };
  });
}

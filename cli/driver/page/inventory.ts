import type { Seen, Sighting } from "../../record/record.js";
import { inReach } from "../levels.js";
import { fingerprinter } from "./fingerprint.js";
import { atAGlance } from "./glance.js";
import { type Harvest, harvest } from "./harvest.js";
import { pierce } from "./hit.js";
import {
  DIALOG,
  describe,
  HEADING,
  isControl,
  isPassword,
  shownValue,
  statesOf,
  testIdOf,
  wrappedField,
} from "./naming.js";
import type { Sight } from "./sight.js";
import { MESSAGE } from "./signs.js";
import { type Survey, surveyNow } from "./survey.js";
import { elementOf, idOf } from "./tree.js";
import { uniqueTarget } from "./unique.js";

/** A sight that can leave the page. */
export interface Located extends Omit<Sight, "cover"> {
  id: number;
}

export function located(element: Element, { cover, why, ...sight }: Sight): Located {
  return { id: idOf(element), ...sight, why: cover ? describe(cover) : why };
}

export interface Entry extends Located {
  seen: Omit<Seen, "box">;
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
  secrets: Harvest;
}

/** Past so many elements out of the window, a listing helps nobody and costs seconds. */
const MOST_AWAY = 500;

function entriesOf(elements: Element[], survey: Survey): Entry[] {
  const fingerprintOf = fingerprinter(survey);
  return elements.map((element) => {
    const sight = survey.sight(element);
    const field = wrappedField(element);
    const value = field && shownValue(field);
    const seen = {
      testid: testIdOf(element),
      target: uniqueTarget(element, survey),
      role: survey.role(field ?? element),
      label: survey.label(element),
      value: field && value && isPassword(field) ? "[redacted]" : value || undefined,
      states: [...statesOf(element), ...(sight.state === "away" ? ["offscreen"] : [])],
      control: isControl(element),
      fingerprint: fingerprintOf(element),
    };
    return { ...located(element, { ...sight, cover: undefined }), seen };
  });
}

export function entries(ids: number[]): Entry[] {
  return pierce(() => entriesOf(ids.map(elementOf), surveyNow()));
}

export function sightings(ids: number[]): Omit<Sighting, "slot" | "target">[] {
  const fingerprints = atAGlance(() => ids.map(elementOf).map(fingerprinter(surveyNow())));
  return fingerprints.map((fingerprint) => ({ label: fingerprint.label, fingerprint }));
}

/** What a reader can see or scroll to. */
export function inventory(): Inventory {
  return pierce(() => {
    const survey = surveyNow();
    const listed = (element: Element): boolean =>
      testIdOf(element) !== undefined ||
      element.matches(`${DIALOG}, ${HEADING}, ${MESSAGE}`) ||
      isControl(element);
    let room = MOST_AWAY;
    const shown = survey.elements.filter(listed).filter((element) => {
      const sight = survey.sight(element);
      return sight.state === "away" ? room-- > 0 : inReach(sight) && sight.state !== "barred";
    });
    const texts = (selector: string): string[] =>
      shown
        .filter((element) => element.matches(selector))
        .map(survey.label)
        .filter(Boolean);
    const dialog = survey.modal ?? shown.findLast((element) => element.matches(DIALOG));
    return {
      title: document.title,
      width: innerWidth,
      height: innerHeight,
      dialog: dialog && survey.label(dialog),
      testIds: survey.elements.filter((element) => testIdOf(element) !== undefined).length,
      headings: texts(HEADING),
      messages: [...new Set(texts(MESSAGE))],
      entries: entriesOf(shown, survey),
      secrets: harvest(survey),
    };
  });
}

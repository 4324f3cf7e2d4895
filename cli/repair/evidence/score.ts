import type { LocalTarget } from "../../manifest/targets.js";
import type { Fingerprint } from "../../record/record.js";
import { findDoubts, findVetoes } from "./objections.js";
import { type ElementOnScreen, ownerIndex } from "./screen.js";
import { contextWords, countSameNeighbours, inSamePlace, rowName } from "./surroundings.js";
import {
  finishesSameForm,
  isRenamed,
  overlap,
  type Rewording,
  rewording,
  sameWords,
  spellsOut,
  splitWords,
} from "./wording.js";

/** What a step does with an element: operates it, points at it, checks it, or keeps it out of a picture. */
export type Use = "act" | "show" | "check" | "conceal";

/** An element as a step named it at the last good run. */
export interface LockedElement extends ElementOnScreen {
  target: LocalTarget;
  use: Use;
  /** How many elements the target matched. */
  count: number;
}

/** The control whose click revealed the candidate. */
export interface Opener {
  label: string;
  isTab: boolean;
  /** It was not on the screen at the last good run. */
  isNew: boolean;
  row?: string;
}

export interface FoundElement extends ElementOnScreen {
  opener?: Opener;
  /** Those of its classes that no other candidate in its row has. */
  ownClasses?: string[];
  /** The old target still matches it, among others. */
  stillMatches?: boolean;
}

/** What the rules ask about an old element and a candidate. */
export interface Comparison {
  old: LockedElement;
  now: FoundElement;
  wording: Rewording;
  /** The identifiers that they share. */
  sameIds: string[];
  renamedId: boolean;
  /** Its identifier is neither the old one nor a renaming of it. */
  otherId: boolean;
  /** It alone has one of the old element's classes, as it was or renamed. */
  ownClass: boolean;
  /** The labels are the same, or differ in a way that keeps their sense. */
  sameSense: boolean;
  wordless: boolean;
  /** Only one of the two has a label, and the other has the same words in its identifier or a class. */
  namedByCode: boolean;
  neighbours: number;
}

/** `likely` becomes a repair only when the element then does what the old one did. */
export type Grade = "sure" | "likely" | "no";

export interface Evidence extends Pick<Comparison, "wording" | "sameIds"> {
  grade: Grade;
  points: number;
  /** The points that do not come from order or style. Only these may choose between two controls. */
  firmPoints: number;
  reasons: string[];
  objections: string[];
}

const SURE = 8;
const LIKELY = 4;
const IDENTIFIERS = ["id", "name", "data-command"];
const STATE_CLASS = /(^|[-_])(hide|hidden|show|active|selected|disabled|open|first|last)$/;
const DESCRIPTIONS = ["title", "placeholder", "alt"];

type Signal = [reason: string, points: number, holds: (comparison: Comparison) => boolean];

const isControl = ({ old }: Comparison): boolean => ownerIndex(old) >= 0;
const isSentence = ({ old }: Comparison): boolean => old.element.label.split(" ").length > 3;

/** Only the first that holds counts. */
const LABEL_SIGNALS: Signal[] = [
  ["same label", 8, ({ wording, wordless }) => wording === "same" && !wordless],
  [
    "a label of the same sense, in the same dialog",
    7,
    (c) => c.wording === "synonym" && c.old.screen.dialog !== undefined,
  ],
  ["a label of the same sense", 5, ({ wording }) => wording === "synonym"],
  ["its label is what the icon was named", 5, ({ namedByCode }) => namedByCode],
  ["same tooltip", 5, ({ old, now }) => sharesDescription(old.element, now.element)],
  ["a reworded tooltip", 5, (c) => c.wording === "longer" && isControl(c) && isSentence(c)],
  [
    "the words that the target asks for",
    5,
    ({ old, now }) => now.element.label.includes(old.target.hasText ?? "\0"),
  ],
  ["a label that spells out the old one", 4, (c) => c.sameSense && !c.wordless],
  [
    "most of the same text",
    3,
    (c) => !isControl(c) && isSentence(c) && overlap(c.old.element.label, c.now.element.label) > 0.6,
  ],
  ["a similar label", 2, ({ wording }) => wording === "longer"],
];

const FIRM_SIGNALS: Signal[] = [
  ["its identifier, renamed", 2, ({ renamedId }) => renamedId],
  ["no label to tell against that", 3, (c) => c.renamedId && (c.old.element.label === "" || !isControl(c))],
  [
    "same role and tag",
    1,
    ({ old, now }) => old.element.role === now.element.role && old.element.tag === now.element.tag,
  ],
  ["same part of the page", 1, ({ old, now }) => inSamePlace(old, now)],
];

const LAYOUT_SIGNALS: Signal[] = [
  ["between the same controls", 2, ({ neighbours }) => neighbours === 2],
  ["beside the same control", 1, ({ neighbours }) => neighbours === 1],
  ["the only one with its icon or class", 4, (c) => c.ownClass && c.old.element.label === ""],
  [
    "same icon",
    2,
    (c) => !c.ownClass && c.wordless && c.now.element.classes.includes(c.old.element.classes.at(-1) ?? ""),
  ],
  ["the only one with its class", 2, (c) => c.ownClass && c.old.element.label !== "" && !isControl(c)],
  [
    "same tag and classes",
    1,
    (c) => (c.wordless || !isControl(c)) && hasSameMarkup(c.old.element, c.now.element),
  ],
];

/** Adds up what ties a candidate to the old element. A veto rules it out; a doubt leaves it at most likely. */
export function scoreCandidate(old: LockedElement, now: FoundElement): Evidence {
  const comparison = compare(old, now);
  const { wording, sameIds } = comparison;
  const holds = ([, , test]: Signal): boolean => test(comparison);
  const sum = (signals: Signal[]): number => signals.reduce((total, [, points]) => total + points, 0);
  const firm = [...LABEL_SIGNALS.filter(holds).slice(0, 1), ...FIRM_SIGNALS.filter(holds)];
  const layout = LAYOUT_SIGNALS.filter(holds);
  const vetoes = findVetoes(comparison);
  const doubts = sameIds.length > 0 ? [] : findDoubts(comparison);
  const firmPoints = sum(firm) + (sameIds.length > 0 ? SURE + sameIds.length - 1 : 0);
  const points = firmPoints + sum(layout);
  const possible = vetoes.length === 0 && points >= LIKELY;
  const weak = vetoes.length === 0 && !possible ? ["too little ties it to the old element"] : [];
  return {
    grade: !possible ? "no" : points >= SURE && doubts.length === 0 ? "sure" : "likely",
    points,
    firmPoints,
    wording,
    sameIds,
    reasons: [...sameIds.map((name) => `same ${name}`), ...[...firm, ...layout].map(([reason]) => reason)],
    objections: vetoes.length > 0 ? vetoes : [...weak, ...doubts],
  };
}

function compare(old: LockedElement, now: FoundElement): Comparison {
  const [before, after] = [old.element.label, now.element.label];
  // Outside controls, numbers are readings rather than names.
  const read = (label: string): string => (ownerIndex(old) < 0 ? label.replace(/\d+/g, "0") : label);
  const wording = rewording(read(before), read(after));
  const sameIds = findSharedIds(old, now.element);
  const [oldIds, ids] = [listIds(old.element), listIds(now.element)];
  const renamedId =
    sameIds.length === 0 && oldIds.some((id) => ids.some((other) => id !== other && isRenamed(id, other)));
  const isOldClass = (name: string) =>
    !STATE_CLASS.test(name) &&
    old.element.classes.some((each) => each === name || (/[-_]/.test(each) && isRenamed(each, name)));
  return {
    old,
    now,
    wording,
    sameIds,
    renamedId,
    otherId:
      !renamedId &&
      oldIds.length > 0 &&
      (ids.length > 0 || old.element.testid !== undefined) &&
      !oldIds.some((id) => ids.includes(id)),
    ownClass: now.ownClasses?.some(isOldClass) ?? false,
    sameSense:
      ["same", "synonym"].includes(wording) ||
      spellsOut(before, after, contextWords(old)) ||
      (old.screen.dialog !== undefined && finishesSameForm(before, after)),
    namedByCode: isNamedByCode(old.element, after) || isNamedByCode(now.element, before),
    wordless: before === "" && after === "",
    neighbours: countSameNeighbours(old, now),
  };
}

function isNamedByCode(icon: Fingerprint, label: string): boolean {
  const words = splitWords(label).join(" ");
  const names = [...listIds(icon), ...icon.classes].map((name) => ` ${splitWords(name).join(" ")}`);
  return icon.label === "" && words !== "" && names.some((name) => name.endsWith(` ${words}`));
}

/** `*` stands for a part that the lock left out, because it is generated. */
function listIds({ testid, attributes }: Fingerprint): string[] {
  return [testid, ...IDENTIFIERS.map((name) => attributes[name])].flatMap((id) =>
    id && !id.includes("*") ? id : [],
  );
}

function findSharedIds(old: LockedElement, now: Fingerprint): string[] {
  const { testid, attributes, item } = old.element;
  const isShared = (name: string): boolean =>
    attributes[name] === now.attributes[name] &&
    !/^$|\*|^#$|^javascript:/.test(attributes[name] ?? "") &&
    (name !== "name" || attributes.value === now.attributes.value);
  // A test id that every item of a menu or a list bears does not tell one from another.
  const bearers = old.screen.controls.filter(
    (each) => each.testid === testid && (!rowName(old) || each.item === item),
  );
  const picked = old.target.hasText !== undefined || old.target.nth !== undefined;
  const own = testid !== undefined && testid === now.testid && bearers.length <= 1 && !picked;
  return [...(own ? ["test id"] : []), ...[...IDENTIFIERS, "href", "aria-controls"].filter(isShared)];
}

/** An icon's tooltip may have become its label, or the other way round. */
function sharesDescription(old: Fingerprint, now: Fingerprint): boolean {
  const texts = ({ label, attributes }: Fingerprint): string[] =>
    [label, ...DESCRIPTIONS.map((name) => attributes[name])].flatMap((text) => text || []);
  return texts(old).some((text) => texts(now).some((other) => sameWords(text, other)));
}

export function hasSameMarkup(old: Fingerprint, now: Fingerprint): boolean {
  return old.tag === now.tag && old.classes.toSorted().join() === now.classes.toSorted().join();
}

import type { Fingerprint } from "../../record/record.js";
import { holding, objectionsTo } from "./objections.js";
import { contextOf, inOtherSense, isField, rowOf, samePlace, sameSlot, sameSubject } from "./surroundings.js";
import { placeIn, type Scene, slotOf } from "./view.js";
import { finishesAlike, namesHarm, type Rewording, rewording, spellsOut } from "./wording.js";

/** What a step does with an element: operates it, points at it, checks it, or keeps it out of a picture. */
export type Use = "act" | "show" | "check" | "conceal";

/** `likely` becomes a repair only when the element then does what the old one did. */
export type Grade = "sure" | "likely" | "no";

export interface Evidence {
  grade: Grade;
  /** The identifiers that it shares with the old element. */
  anchors: string[];
  wording: Rewording;
  /** The labels are the same, or differ in a way that keeps their sense. */
  close: boolean;
  /** Has the old element's tag and classes. */
  built: boolean;
  /** Is in the same part of the page. */
  placed: boolean;
  reasons: string[];
  objections: string[];
}

/** The control whose click revealed the candidate. */
export interface Opening {
  label: string;
  tab: boolean;
  /** It was not on the screen at the last good run. */
  fresh: boolean;
  row?: string;
}

export interface Pair {
  old: Scene;
  now: Scene;
  use: Use;
  opening?: Opening;
  anchors: string[];
  wording: Rewording;
  close: boolean;
}

export function weigh(old: Scene, now: Scene, use: Use, opening?: Opening): Evidence {
  const anchors = anchorsOf(old, now.element);
  const wording = wordingOf(old, now);
  const [before, after] = [old.element.label, now.element.label];
  const close =
    ["same", "synonym"].includes(wording) ||
    spellsOut(before, after, contextOf(old)) ||
    (old.view.dialog !== undefined && finishesAlike(before, after));
  const pair = { old, now, use, opening, anchors, wording, close };
  const objections = objectionsTo(pair);
  const grade = objections.length > 0 ? "no" : gradeOf(pair);
  if (grade === "no" && objections.length === 0) objections.push("too little ties it to the old element");
  return {
    grade,
    anchors,
    wording,
    close,
    built: sameBuild(old.element, now.element),
    placed: samePlace(old, now),
    reasons: reasonsOf(pair),
    objections,
  };
}

function wordingOf(old: Scene, now: Scene): Rewording {
  // Outside controls, numbers are readings rather than names.
  const text = ({ element }: Scene): string =>
    slotOf(old) < 0 ? element.label.replace(/\d+/g, "0") : element.label;
  return rewording(text(old), text(now));
}

function anchorsOf(scene: Scene, now: Fingerprint): string[] {
  const old = scene.element;
  const shared = (name: string): boolean => {
    const value = old.attributes[name];
    // `*` stands for a part that the lock left out, and `#` leads nowhere.
    return value !== undefined && value === now.attributes[name] && !/\*|^#$|^javascript:/.test(value);
  };
  const names = ["id", "href", "aria-controls"];
  if (old.attributes.value === now.attributes.value) names.push("name");
  // A test id that every item of a menu bears does not tell one from another.
  const bearers = scene.view.controls.filter(
    ({ testid, item }) => testid === old.testid && (!rowOf(scene) || item === old.item),
  );
  const own = old.testid !== undefined && bearers.length <= 1 && !scene.picked;
  return [...(own && old.testid === now.testid ? ["test id"] : []), ...names.filter(shared)];
}

export function sameBuild(old: Fingerprint, now: Fingerprint): boolean {
  return old.tag === now.tag && old.classes.toSorted().join() === now.classes.toSorted().join();
}

function gradeOf(pair: Pair): Grade {
  const { old, now, opening, anchors, wording, close } = pair;
  if (anchors.length > 0) return "sure";
  const sameId = old.element.testid === now.element.testid;
  if (placeIn(old) < 0 && ((opening && slotOf(old) < 0) || !sameBox(pair))) return "no";
  if (old.element.label === "") return wording === "same" ? gradeOfWordless(pair) : "no";
  if (wording === "same") {
    if (inOtherSense(old, now, opening?.label)) return "likely";
    if (opening) return opening.fresh && sameId && sameSubject(old, now) ? "sure" : "likely";
    return samePlace(old, now) || sameSubject(old, now) ? "sure" : "likely";
  }
  const inPlace = old.element.tag === now.element.tag && samePlace(old, now) && sameSlot(old, now);
  if (!inPlace || opening) return close && slotOf(old) >= 0 ? "likely" : "no";
  const plain = wording === "synonym" || (close && isField(old));
  return plain && (sameId || old.element.testid === undefined) && !namesHarm(now.element.label)
    ? "sure"
    : "likely";
}

/** A box has the same words as the box around it and the one inside it, so its words alone do not find it. */
function sameBox({ old, now }: Pair): boolean {
  const { tag, role, testid } = now.element;
  return (
    sameBuild(old.element, now.element) ||
    role !== "generic" ||
    (tag === old.element.tag && testid !== undefined)
  );
}

function gradeOfWordless({ old, now, use }: Pair): Grade {
  const marked = old.element.classes.length > 0 || now.element.testid !== undefined;
  if (!marked || !sameBuild(old.element, now.element) || !samePlace(old, now)) return "no";
  if (placeIn(old) >= 0 && !sameSlot(old, now)) return "no";
  return use === "act" ? "likely" : "sure";
}

function reasonsOf({ old, now, anchors, wording }: Pair): string[] {
  return [
    ...anchors.map((name) => `same ${name}`),
    ...holding({
      "same label": wording === "same" && old.element.label !== "",
      "a label of the same sense": wording === "synonym",
      "a similar label": wording === "longer",
      "same tag and classes": sameBuild(old.element, now.element) && old.element.classes.length > 0,
      "same part of the page": samePlace(old, now),
      "between the same controls": sameSlot(old, now),
    }),
  ];
}

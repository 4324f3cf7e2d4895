import { type Comparison, compare, type FoundElement } from "./comparison.js";
import { hasPopup, hasSameMarkup, type LockedElement } from "./screen.js";
import * as around from "./surroundings.js";
import { finishesForm, namesHarm, soundsLikeMenu } from "./vocabulary.js";
import { rewording } from "./wording.js";

/** `likely` becomes a repair only when the element then does what the old one did. */
export type Grade = "sure" | "likely" | "no";

export interface Evidence extends Pick<Comparison, "wording" | "sameIds" | "rebuilt"> {
  grade: Grade;
  points: number;
  /** The points that do not come from order or style. Only these may choose between two controls. */
  firmPoints: number;
  reasons: string[];
  objections: string[];
}

export const OTHER_KIND = "it is another kind of element";
const SURE = 8;
const LIKELY = 4;

/** By reason. A rule gives its points, or whether it holds. */
type Rules = Record<string, (c: Comparison) => number | boolean>;

/** Only the first that holds counts. */
const LABEL: Rules = {
  "same label": (c) => c.wording === "same" && !c.wordless && 8,
  "a label of the same sense": (c) => c.wording === "synonym" && (c.old.screen.dialog === undefined ? 6 : 7),
  "same tooltip": (c) => c.sameTooltip && (c.rebuilt || c.iconic ? 7 : 5),
  "the words that the target asks for": (c) => c.wantedWords && (c.overlap > 0.5 ? 7 : 5),
  "a label that spells out the old one": (c) => c.spelledOut && (c.rebuilt ? 6 : 4),
  "a reworded label": (c) =>
    (c.sameSense || (c.wording === "longer" && c.control && c.sentence)) && !c.wordless && 5,
  "most of the same text": (c) => (!c.control || c.rebuilt) && c.sentence && c.overlap > 0.6 && 3,
  "a similar label": (c) =>
    (c.wording === "longer" || c.toggled || (c.wording === "variant" && c.rebuilt)) && 2,
};

const FIRM: Rules = {
  "its identifier or icon has the same name": (c) => c.code === "same" && (c.iconic ? 7 : 4),
  "its identifier or icon has a similar name": (c) => c.code === "similar" && (c.iconic ? 5 : 3),
  "no other control has such words": (c) => c.rebuilt && c.sameSense && c.unique && !c.wordless && 2,
  "same role and tag": ({ was, is }) => was.role === is.role && was.tag === is.tag,
  "the only field": (c) => c.rebuilt && c.onlyField && 4,
  "inside the same `within`": ({ old, is }) => around.inScope(old, is),
  "same part of the page": (c) => c.samePlace,
};

const LAYOUT: Rules = {
  "between the same controls": (c) => c.slot === 2 && 2,
  "near the same controls": (c) => c.slot === 1,
  "the only one with its icon or class": (c) =>
    c.ownClass && (c.was.label === "" ? 5 + Number(c.rebuilt) : !c.control || c.toggled ? 2 : 0),
  "the class that the target names, renamed": ({ old: { target }, ...c }) =>
    c.ownClass &&
    c.known &&
    c.was.label !== "" &&
    !target.hasText &&
    c.was.classes.some((name) => target.css?.endsWith(`.${name}`)) &&
    4,
  "same tag and classes": (c) => (c.wordless || !c.control) && hasSameMarkup(c.was, c.is),
};

/** Any one of these shows that a candidate is not the old element. */
const VETOES: Rules = {
  [OTHER_KIND]: (c) => !c.sameKind,
  "it was already on the screen beside the old element": ({ old, now }) => around.wasNeighbour(old, now),
  "it is in another row": (c) => c.otherRow && !(c.wantedWords && c.old.target.within === undefined),
  "it is in another dialog": (c) =>
    around.inOtherDialog(c.old, c.now) && !(c.identified && !c.reworded && !c.sameIds.includes("test id")),
  "it stands after other words": ({ was, is, ...c }) =>
    !c.identified && !c.now.opener && !!was.term && was.term !== is.term && !(c.rebuilt && !is.term),
  // The lock does not know what the other tabs held, and a change of tab may drop what was entered.
  "it finishes the form of another tab": ({ was, now: { opener } }) =>
    !!opener?.isTab && !opener.isNew && finishesForm(was.label),
  "its label names another action": (c) =>
    c.wording === "contrary" && (c.control || !c.known) && !c.wantedWords && !c.toggled,
  "its test id names another action": ({ was, is, identified }) =>
    was.label === "" && !identified && rewording(was.testid ?? "", is.testid ?? "") === "contrary",
  "it holds another value": (c) => c.reworded && c.differs("value"),
  "both its identifier and its label differ": (c) =>
    c.otherId && c.was.label !== "" && !c.sameSense && !(c.rebuilt && (c.sameTooltip || c.slot === 2)),
  "the step checks the words, and they differ": ({ old: { use, target }, ...c }) =>
    use === "check" &&
    !c.control &&
    c.reworded &&
    !c.wantedWords &&
    (!!(target.text ?? target.name) || !c.known),
  "it is another entry of the list": ({ old: { target }, ...c }) =>
    !!((around.isListEntry(c.was) && !c.rebuilt) || target.hasText || target.nth) &&
    !(c.sameSense || c.identified || (c.iconic && c.code === "same" && !target.hasText)),
  "its label has another number": (c) => c.otherNumber && !c.known && !c.sameSense && !c.iconic,
  "the old label is still on the screen": (c) =>
    c.reworded && !c.identified && around.keptItsBearers(c.old, c.now),
};

/** Without the old identifier, any one of these leaves a candidate at likely. */
const DOUBTS: Rules = {
  "it is in another section": (c) => around.inOtherSection(c.old, c.now) && !(c.rebuilt && c.unique),
  "it is on another page": (c) =>
    !around.isSamePage(c.old.screen, c.now.screen) && !c.now.opener && !c.samePlace && !(c.rebuilt && c.slot),
  "only one of the two is in a dialog": ({ old, now, reworded, iconic, wording, slot }) =>
    reworded &&
    !iconic &&
    !(wording === "synonym" && slot === 2) &&
    (old.screen.dialog === undefined) !== (now.screen.dialog === undefined),
  "it leads to another address": (c) => c.differs("href") && !(c.rebuilt && c.unique),
  "its group gives the word another sense": (c) =>
    around.inOtherGroup(c.old, c.now) && !(c.rebuilt && c.unique),
  "the old element had twins, and it may be one of those": (c) =>
    c.was.label !== "" &&
    around.hasTwins(c.old) &&
    (!c.samePlace || c.unique) &&
    !around.inScope(c.old, c.is),
  "it may have been behind that control all along": ({ now: { opener }, otherId, reworded }) =>
    !!opener && (!opener.isNew || otherId || reworded),
  "another control has such words, or had them": (c) =>
    c.reworded && (c.sameSense || c.wording === "longer") && !c.unique && !c.sameTooltip,
  "it has other words, in another place": (c) =>
    (c.wording === "longer" || (c.wording === "synonym" && c.old.screen.dialog === undefined)) &&
    !(c.spelledOut || c.wantedWords || c.sameTooltip || c.code || c.slot || c.samePlace),
  "its identifier changed along with its label": (c) =>
    c.reworded && !c.rebuilt && (c.otherId ? c.was.label !== "" : !!c.code && !c.iconic && !c.sameSense),
  "its new label names a harm": (c) =>
    c.reworded &&
    namesHarm(c.is.label) &&
    (c.old.use === "act" ? !(c.spelledOut && c.rebuilt) : !(c.sameSense || c.code)),
  // A click shows this by its effect.
  "it opens a menu, and the old element may not have": ({ old, was, is }) =>
    old.use !== "act" &&
    ![was.role, "combobox"].includes(is.role) &&
    hasPopup(is) &&
    !["aria-haspopup", "aria-expanded"].some((name) => name in was.attributes) &&
    !soundsLikeMenu([was.label, ...was.classes].join(" ")),
  "its name is that of the other state": (c) => c.toggled,
  "it has neither words nor the old identifier": (c) =>
    c.was.label === "" &&
    !c.code &&
    (c.wordless || !c.sameSense) &&
    !(c.ownClass && (c.slot > 0 || !c.control) && (c.rebuilt || !c.otherId || hasSameMarkup(c.was, c.is))),
  // A box has the same words as the box around it and the one inside it.
  "it may be a box around or inside the old one": ({ was, is, ...c }) =>
    is.role === "generic" &&
    !c.operable &&
    !c.code &&
    !c.ownClass &&
    !c.now.stillMatches &&
    !c.retagged &&
    !(was.tag === is.tag && (hasSameMarkup(was, is) || is.testid !== undefined)),
};

/** Adds up what ties a candidate to the old element. */
export function scoreCandidate(old: LockedElement, now: FoundElement): Evidence {
  const comparison = compare(old, now);
  const { wording, sameIds, rebuilt } = comparison;
  const apply = (rules: Rules): [reason: string, points: number][] =>
    Object.entries(rules).flatMap(([reason, rule]) => {
      const points = Number(rule(comparison));
      return points > 0 ? [[reason, points]] : [];
    });
  const ids = sameIds.map((name, index): [string, number] => [`same ${name}`, index === 0 ? SURE : 1]);
  const firm = [...ids, ...apply(LABEL).slice(0, 1), ...apply(FIRM)];
  const all = [...firm, ...apply(LAYOUT)];
  const [firmPoints = 0, points = 0] = [firm, all].map((held) =>
    held.reduce((sum, [, each]) => sum + each, 0),
  );
  const vetoes = apply(VETOES).map(([reason]) => reason);
  const doubts = sameIds.length > 0 ? [] : apply(DOUBTS).map(([reason]) => reason);
  if (vetoes.length === 0 && points < LIKELY) vetoes.push("too little ties it to the old element");
  const grade = vetoes.length > 0 ? "no" : points >= SURE && doubts.length === 0 ? "sure" : "likely";
  const [reasons, objections] = [all.map(([reason]) => reason), grade === "no" ? vetoes : doubts];
  return { grade, points, firmPoints, wording, sameIds, rebuilt, reasons, objections };
}

import type { LockControl } from "../../record/lock.js";
import type { Fingerprint } from "../../record/record.js";
import { type CodeMatch, findSharedIds, listIds } from "./identifiers.js";
import {
  controlIndex,
  type ElementOnScreen,
  hasSameMarkup,
  type LockedElement,
  ownerIndex,
} from "./screen.js";
import { inOtherRow, inSamePlace, isField, isListEntry } from "./surroundings.js";
import { spellSign } from "./vocabulary.js";
import * as words from "./wording.js";

/** A candidate. What depends on the other candidates is filled in by `choose`. */
export interface FoundElement extends ElementOnScreen, Pick<CodeMatch, "code"> {
  /** It alone has one of the old element's classes. */
  ownClass?: boolean;
  /** The old target still matches it, among others. */
  stillMatches?: boolean;
  /** 1: it stands between the controls that the old element did. 2: and as many from each. */
  slot?: number;
  /** The old screen's other controls that changed too. */
  changed?: LockControl[];
  /** Another candidate has words like the old element's, or another old control had words like its own. */
  contested?: boolean;
}

const TEXT_ROLES = ["textbox", "searchbox", "spinbutton", "combobox"];
/** Words that are only shown may be marked up in any of these ways. */
const WORDS_ROLE = /^(heading|cell|gridcell|columnheader|listitem|paragraph|generic)$/;
/** A control may change its role within one of these lists and be the same control. */
const RELATED_ROLES = [
  ["button", "link", "menuitem", "tab", "treeitem", "option"],
  TEXT_ROLES,
  ["checkbox", "switch", "menuitemcheckbox", "menuitem", "button"],
  ["radio", "menuitemradio", "menuitemcheckbox", "menuitem", "tab", "option", "button"],
  ["combobox", "button"],
  ["status", "alert"],
  ["dialog", "alertdialog"],
];

/** What the rules ask about an old element and a candidate. */
export type Comparison = ReturnType<typeof compare>;

export function compare(old: LockedElement, now: FoundElement) {
  const [was, is] = [old.element, now.element];
  const { changed = [], slot = 0, code, ownClass = false } = now;
  const [control, operable] = [ownerIndex(old) >= 0, controlIndex(now) >= 0];
  const [before, after] = readLabels(old, now);
  const wording = words.rewording(before, after);
  const sameIds = findSharedIds(old, is);
  const identified = sameIds.length > 0;
  const [oldIds, ids] = [listIds(was), listIds(is)];
  const differs = (name: string): boolean =>
    was.attributes[name] !== is.attributes[name] &&
    [was, is].every(({ attributes }) => (attributes[name] ?? "#") !== "#");
  // One new control among old ones may be a new feature. Where many changed at once, it is more likely an old one.
  const rebuilt =
    !now.opener &&
    (hasSameMarkup(was, is)
      ? !isListEntry(was) && changed.filter(({ item }) => !item).length > 2
      : changed.length > 1);
  const unique = now.contested === false;
  const otherNumber = before.replace(/\D+/g, " ").trim() !== after.replace(/\D+/g, " ").trim();
  const spelledOut = words.spellsOut(
    before,
    after,
    [old.screen.dialog, was.heading, old.screen.route].join(" "),
  );
  const wantedWords = old.target.hasText !== undefined && is.label.includes(old.target.hasText);
  const overlap = words.overlap(before, after);
  const exchanged = wording === "variant" && slot === 2 && overlap > 0.7 && !otherNumber && !isListEntry(was);
  const sameSense =
    words.keepsSense(wording) ||
    spelledOut ||
    wantedWords ||
    (old.screen.dialog !== undefined && words.finishesSameForm(before, after)) ||
    (rebuilt && control && (wording === "longer" || exchanged) && words.keepsAction(before, after));
  const known = identified || (code !== undefined && !control) || (ownClass && rebuilt && !control);
  const retagged =
    rebuilt &&
    wording === "same" &&
    was.role !== "generic" &&
    [was, is].every(({ role }) => WORDS_ROLE.test(role));
  const takesOver = now.stillMatches || (operable && (isField(now) || control || old.use === "act"));
  const plainToReal = known || !!code || (wording === "same" && !!takesOver);
  return {
    ...{ old, now, was, is, wording, sameIds, identified, known, code, ownClass, slot, control, operable },
    ...{ differs, rebuilt, unique, otherNumber, spelledOut, wantedWords, sameSense, retagged },
    reworded: wording !== "same",
    wordless: before === "" && after === "",
    /** The two labels cannot be compared as names. */
    iconic: before === "" || after === "" || !control,
    sentence: before.split(" ").length > 3,
    overlap,
    toggled: "aria-expanded" in is.attributes && words.isOtherState(before, after),
    sameTooltip: listTexts(was).some((text) => listTexts(is).some((other) => words.sameWords(text, other))),
    onlyField: isOnlyField(old) && isOnlyField(now),
    samePlace: inSamePlace(old, now),
    otherRow: inOtherRow(old, now, identified, rebuilt),
    otherId:
      !identified &&
      !code &&
      oldIds.length > 0 &&
      (ids.length > 0 || was.testid !== undefined) &&
      !oldIds.some((id) => ids.includes(id)),
    sameKind:
      !(was.tag === "input" && differs("type") && !sameSense) &&
      (retagged || isSameKind(old, now, plainToReal, wording === "same")),
  };
}

/** The two labels, or the names that a reader sees where those agree better. Outside controls, numbers are readings. */
export function readLabels(old: ElementOnScreen, now: ElementOnScreen): [string, string] {
  let [before, after] = [old.element.label || (old.name ?? ""), now.element.label || (now.name ?? "")];
  if (ownerIndex(old) < 0) return [before.replace(/\d+/g, "0"), after.replace(/\d+/g, "0")];
  if (/\p{L}/u.test(before + after)) [before, after] = [spellSign(before), spellSign(after)];
  return old.name && isField(old) && words.sameWords(old.name, after) ? [old.name, after] : [before, after];
}

function isOnlyField(located: ElementOnScreen): boolean {
  const fields = located.screen.controls.filter(({ role }) => TEXT_ROLES.includes(role));
  return fields.length === 1 && fields[0]?.role === located.element.role && isField(located);
}

/** An icon's tooltip may have become its label, or the other way round. */
function listTexts({ label, attributes: { title, placeholder, alt } }: Fingerprint): string[] {
  return [label, title, placeholder, alt].flatMap((text) => text || []);
}

/** With `plainToReal`, a plain element may have become a real control, or a field have lost the wrapper that named it. */
function isSameKind(
  old: LockedElement,
  now: FoundElement,
  plainToReal: boolean,
  sameLabel: boolean,
): boolean {
  // Words inside a control stand for that control.
  const owner = old.screen.controls[ownerIndex(old)]?.role;
  const [before, after] = [owner ?? old.element.role, now.element.role];
  if ([before, old.element.role].includes(after)) return true;
  const related = RELATED_ROLES.some((list) => list.includes(before) && list.includes(after));
  if (related) return sameLabel || isField(old) === isField(now) || ![before, after].includes("combobox");
  const isPlain = (role: string): boolean => !RELATED_ROLES.flat().includes(role);
  const clickable = owner !== undefined && controlIndex(now) >= 0 && !isField(old) && !isField(now);
  if (clickable) return isPlain(before) || isPlain(after);
  return (
    plainToReal && [old.element.role, after].some((role) => /^(generic|presentation|listitem)$/.test(role))
  );
}

import { isDeepStrictEqual } from "node:util";
import type { LocalTarget } from "../../manifest/targets.js";
import { toLockControl } from "../../record/lock.js";
import type { ElementInfo } from "../../record/record.js";
import { stableFingerprint } from "../../record/stable.js";
import { type Candidate, choose, isOneThing, type Pool, ROLELESS } from "../evidence/choose.js";
import {
  findSlots,
  hasPopup,
  hasSameMarkup,
  isIdentical,
  isSameControl,
  type LockedElement,
  ownerIndex,
  type ScreenState,
} from "../evidence/screen.js";
import { rowName } from "../evidence/surroundings.js";
import { namesAction, soundsLikeMenu } from "../evidence/vocabulary.js";
import { rewording, sameWords } from "../evidence/wording.js";
import { findAgain, type Match, type SearchResult } from "./find.js";
import { readPool, readScreen } from "./remembered.js";
import type { Sandbox } from "./sandbox.js";

const MAX_OPENERS = 12;
const MAX_PLAIN_BUTTONS = 4;
/** A new window takes seconds, so a search that has found nothing ends after this many, and opens none for a plain button. */
const MAX_RESTARTS = 3;

/** What each opener of each screen has revealed, so that the search for another element need not click it again. */
export type MenuCache = Map<string, Pool | undefined>;

/**
 * Opens each menu, tab and disclosure of the screen, with every write stopped. `restart` gives a new window on the same
 * screen; without it, the search ends at the first click that cannot be undone.
 */
export async function explore(
  first: Sandbox,
  old: LockedElement,
  written: LocalTarget,
  menus: MenuCache = new Map(),
  restart?: () => Promise<Sandbox>,
): Promise<SearchResult> {
  const { testid, attributes } = old.element;
  // Behind an opener, anything but a control is known by an identifier or not at all.
  if (ownerIndex(old) < 0 && testid === undefined && attributes.id === undefined) return { candidates: [] };
  let [sandbox, restarts] = [first, 0];
  let clicked: ElementInfo | undefined;
  const { elements, screen: base } = await readPool(sandbox.session);
  const openers = listOpeners(elements, base, old, sandbox.seesAllWrites);
  const matches: Match[] = [];
  const candidates: Candidate[] = [];
  for (const opener of openers.slice(0, MAX_OPENERS)) {
    const key = JSON.stringify([base, opener.target]);
    const described = describeOpener(opener, base, old);
    const note = (all: Candidate[]): number =>
      candidates.push(
        ...all.flatMap((each) => (isOnScreen(base, each.info) ? [] : { ...each, opener: opener.target })),
      );
    if (menus.has(key) && (ownerIndex(old) >= 0 || !menus.get(key))) {
      const pool = menus.get(key);
      const known = pool && choose(old, { ...pool, opener: described });
      if (!known?.picks.some(({ info }) => !isOnScreen(base, info))) {
        note(known?.candidates ?? []);
        continue;
      }
    }
    // A click that revealed nothing is in nobody's way, where the script goes on in a new window.
    const inTheWay =
      clicked && !(restart && (await showsNoMore(sandbox, base, opener))) ? clicked : undefined;
    if (inTheWay && !(await undo(sandbox, inTheWay, base))) {
      if (!restart || (matches.length === 0 && (isPlainButton(opener) || restarts++ === MAX_RESTARTS))) break;
      sandbox = await restart();
    }
    clicked = opener;
    menus.set(key, await open(sandbox, opener, base));
    if (!menus.get(key)) continue;
    const found = await findAgain(sandbox.session, old, written, described);
    note(found.candidates);
    if (!found.match || isOnScreen(base, found.match.info)) continue;
    const match = { ...found.match, opener: opener.target };
    // Nothing behind another opener could fit better.
    if (match.evidence.sameIds.length > 0 && match.evidence.wording === "same") return { match, candidates };
    matches.push(match);
  }
  // Words alone make nothing sure behind an opener that was always there, so those need not all be tried.
  const couldRival = (opener: ElementInfo): boolean =>
    matches[0]?.evidence.grade !== "sure" || describeOpener(opener, base, old).isNew;
  if (matches.length === 1 && !openers.slice(MAX_OPENERS).some(couldRival))
    return { match: matches[0], candidates };
  const doubt =
    matches.length > 1 ? "another candidate fits just as well" : "there are too many menus to try them all";
  for (const { evidence } of matches) evidence.objections.push(doubt);
  return { candidates };
}

/** What is on the screen after a click, if the control turns out to be an opener. */
async function open(sandbox: Sandbox, opener: ElementInfo, base: ScreenState): Promise<Pool | undefined> {
  const click = (): Promise<boolean> => sandbox.attemptReadOnly({ action: "click", target: opener.target });
  if (!(await click())) return undefined;
  const pool = await readPool(sandbox.session);
  const after = pool.elements.filter((each) => isSameControl(toLockControl(each), toLockControl(opener)));
  if (isDeepStrictEqual(pool.screen, base)) {
    // A toggle, such as "Bold", reveals nothing and would stay on.
    if (after.some(({ states }) => states.includes("pressed"))) await click();
    return undefined;
  }
  // What goes at a click was a choice and no opener, unless it says that it is one, as "Show more" does.
  return after.length > 0 || declaresPopup(opener) || looksLikeMenu(opener) ? pool : undefined;
}

export function describeOpener(opener: ElementInfo, screen: ScreenState, old: LockedElement) {
  const element = stableFingerprint(opener.fingerprint);
  const { controls, testIds } = old.screen;
  // An opener that bears its row's name, as "Actions for Dock" does, has no twins by which to know the row.
  const named = rowName(old) !== undefined && controls.some((each) => each.item === element.item);
  return {
    label: element.label,
    isTab: opener.role === "tab",
    isNew: !controls.some((each) => isSameControl(each, element)) && !testIds.includes(opener.testid ?? ""),
    row: rowName({ element, screen }) ?? (named ? element.item : undefined),
  };
}

/** The controls that may reveal the old element, the likeliest first. A plain button is tried only if the gate sees all writes. */
function listOpeners(
  elements: ElementInfo[],
  screen: ScreenState,
  old: LockedElement,
  seesAllWrites: boolean,
): ElementInfo[] {
  const oldRow = rowName(old);
  const [slots, controls] = [findSlots(old, screen), elements.filter(({ control }) => control)];
  const priority = (info: ElementInfo): number => {
    const { isNew, row } = describeOpener(info, screen, old);
    if (!isClickable(info) || (oldRow !== undefined && row !== undefined && !sameWords(oldRow, row)))
      return 0;
    const bonus = Number(isNew) * 3 + Number(oldRow === row);
    if (declaresPopup(info)) return 3 + bonus;
    const element = stableFingerprint(info.fingerprint);
    // A click on the old element under new words would perform its action.
    const mayBeOld =
      hasSameMarkup(old.element, element) &&
      slots[controls.indexOf(info)] === 2 &&
      ["synonym", "longer", "variant"].includes(rewording(old.element.label, element.label));
    if (mayBeOld || !seesAllWrites || namesAction(element.label)) return 0;
    return looksLikeMenu(info) ? 2 + bonus : isNew ? 1 + bonus : 0;
  };
  // A web component and the button inside it are one opener.
  const isWrapper = (info: ElementInfo): boolean =>
    ROLELESS.test(info.role) && controls.some((each) => !ROLELESS.test(each.role) && isOneThing(each, info));
  const ranked = elements
    .filter((info) => !isWrapper(info))
    .map((info) => ({ info, priority: priority(info) }))
    .filter((each) => each.priority > 0);
  const all = ranked.sort((a, b) => b.priority - a.priority).map(({ info }) => info);
  // In a new interface every button is new, so that says nothing of any.
  return all.filter(isPlainButton).length > MAX_PLAIN_BUTTONS
    ? all.filter((info) => !isPlainButton(info))
    : all;
}

function isPlainButton(info: ElementInfo): boolean {
  return !declaresPopup(info) && !looksLikeMenu(info);
}

function declaresPopup({ role, states, fingerprint }: ElementInfo): boolean {
  return role === "tab" || states.includes("collapsed") || hasPopup(fingerprint);
}

function looksLikeMenu({ fingerprint: { label, testid, classes, attributes } }: ElementInfo): boolean {
  return soundsLikeMenu([label, testid, attributes.id, ...classes].join(" "));
}

function isClickable({ role, control, states, fingerprint: { attributes } }: ElementInfo): boolean {
  const idle = !states.some((state) => ["disabled", "expanded", "selected", "pressed"].includes(state));
  // Following a link is a request that the app may act on, whatever its method.
  const stays = (attributes.href ?? "#").startsWith("#") || role === "tab";
  return (
    control &&
    idle &&
    stays &&
    attributes.type !== "submit" &&
    ["button", "tab", "link", "generic", "menuitem"].includes(role)
  );
}

function isOnScreen({ controls, testIds }: ScreenState, info: ElementInfo): boolean {
  if (!info.control) return info.testid !== undefined && testIds.includes(info.testid);
  return controls.some((each) => isIdentical(each, toLockControl(info)));
}

async function showsNoMore(
  { session, usable }: Sandbox,
  base: ScreenState,
  next: ElementInfo,
): Promise<boolean> {
  if (!usable) return false;
  const { elements, screen } = await readPool(session);
  const same = screen.route === base.route && screen.dialog === base.dialog;
  return (
    same && isOnScreen(screen, next) && elements.every((each) => !each.control || isOnScreen(base, each))
  );
}

/** Cheaper than a new window, and sends no write of the earlier steps again. */
async function undo(sandbox: Sandbox, opener: ElementInfo, base: ScreenState): Promise<boolean> {
  const isBack = async (): Promise<boolean> =>
    isDeepStrictEqual((await readScreen(sandbox.session)).controls, base.controls);
  if (!sandbox.usable) return false;
  if (await isBack()) return true;
  if (
    base.dialog === undefined &&
    (await sandbox.attemptReadOnly({ action: "press", key: "Escape" })) &&
    (await isBack())
  )
    return true;
  return (
    opener.role !== "tab" &&
    (await sandbox.attemptReadOnly({ action: "click", target: opener.target })) &&
    isBack()
  );
}

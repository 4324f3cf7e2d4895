import { isDeepStrictEqual } from "node:util";
import type { LocalTarget } from "../../manifest/targets.js";
import { toLockControl } from "../../record/lock.js";
import type { ElementInfo } from "../../record/record.js";
import { stableFingerprint } from "../../record/stable.js";
import type { Candidate } from "../evidence/choose.js";
import { hasSameMarkup, type LockedElement, type Opener } from "../evidence/score.js";
import { isSameControl, ownerIndex, type ScreenState } from "../evidence/screen.js";
import { countSameNeighbours, rowName } from "../evidence/surroundings.js";
import { namesAction, rewording, sameWords, soundsLikeMenu } from "../evidence/wording.js";
import { findAgain, type Match, type SearchResult } from "./find.js";
import { listElements } from "./remembered.js";
import { readScreen, type Sandbox } from "./sandbox.js";

const MAX_OPENERS = 12;
/** A new window takes seconds, so a search that has found nothing ends after this many. */
const MAX_RESTARTS = 3;

/**
 * Opens each menu, tab and disclosure of the screen, with every write stopped. `restart` gives a new window on the same
 * screen; without it, the search ends at the first click that cannot be undone.
 */
export async function explore(
  first: Sandbox,
  old: LockedElement,
  written: LocalTarget,
  restart?: () => Promise<Sandbox>,
): Promise<SearchResult> {
  const { testid, attributes } = old.element;
  // Behind an opener, anything but a control is known by an identifier or not at all.
  if (ownerIndex(old) < 0 && testid === undefined && attributes.id === undefined) return { candidates: [] };
  let [sandbox, restarts] = [first, 0];
  const base = await readScreen(sandbox.session);
  const openers = listOpeners(await listElements(sandbox.session), base, old, sandbox.seesAllWrites);
  const matches: Match[] = [];
  const candidates: Candidate[] = [];
  for (const [index, opener] of openers.slice(0, MAX_OPENERS).entries()) {
    const last = openers[index - 1];
    if (last && !(await undo(sandbox, last, base))) {
      if (!restart || (matches.length === 0 && restarts++ === MAX_RESTARTS)) break;
      sandbox = await restart();
    }
    if (!(await sandbox.attemptReadOnly({ action: "click", target: opener.target }))) continue;
    const screen = await readScreen(sandbox.session);
    // What goes at a click was a choice and no opener, unless it says that it is one, as "Show more" does.
    const stays = screen.controls.some((each) => isSameControl(each, toLockControl(opener)));
    if (isDeepStrictEqual(screen, base) || !(stays || declaresPopup(opener) || looksLikeMenu(opener)))
      continue;
    const found = await findAgain(sandbox.session, old, written, describeOpener(opener, base, old));
    const revealed = found.candidates.filter(({ info }) => !isOnScreen(base, info));
    candidates.push(...revealed.map((each) => ({ ...each, opener: opener.target })));
    if (!found.match || !revealed.some(({ info }) => info === found.match?.info)) continue;
    const match = { ...found.match, opener: opener.target };
    // Nothing behind another opener could fit better.
    if (match.evidence.sameIds.length > 0 && match.evidence.wording === "same") return { match, candidates };
    matches.push(match);
  }
  if (matches.length === 1 && openers.length <= MAX_OPENERS) return { match: matches[0], candidates };
  const doubt =
    matches.length > 1 ? "another candidate fits just as well" : "there are too many menus to try them all";
  for (const { evidence } of matches) evidence.objections.push(doubt);
  return { candidates };
}

export function describeOpener(opener: ElementInfo, screen: ScreenState, old: LockedElement): Opener {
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
      countSameNeighbours(old, { element, screen }) === 2 &&
      ["synonym", "longer", "variant"].includes(rewording(old.element.label, element.label));
    if (mayBeOld || !seesAllWrites || namesAction(element.label)) return 0;
    return looksLikeMenu(info) ? 2 + bonus : isNew ? 1 + bonus : 0;
  };
  const ranked = elements
    .map((info) => ({ info, priority: priority(info) }))
    .filter((each) => each.priority > 0);
  return ranked.sort((a, b) => b.priority - a.priority).map(({ info }) => info);
}

function declaresPopup({ role, states, fingerprint }: ElementInfo): boolean {
  return (
    role === "tab" ||
    states.includes("collapsed") ||
    (fingerprint.attributes["aria-haspopup"] ?? "false") !== "false"
  );
}

function looksLikeMenu({ fingerprint: { label, testid, classes, attributes } }: ElementInfo): boolean {
  return soundsLikeMenu([label, testid, attributes.id, ...classes].join(" "));
}

function isClickable({ role, control, states, fingerprint: { attributes } }: ElementInfo): boolean {
  const idle = !states.some((state) => ["disabled", "expanded", "selected"].includes(state));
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
  const { testid, role, label, item } = toLockControl(info);
  return controls.some(
    (each) => each.testid === testid && each.role === role && each.label === label && each.item === item,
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

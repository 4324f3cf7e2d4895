import { isDeepStrictEqual } from "node:util";
import { definitionFor } from "../manifest/actions/index.js";
import type { Step } from "../manifest/schema/step.js";
import { type LocalTarget, localTarget } from "../manifest/targets.js";
import type { ElementInfo } from "../record/record.js";
import { stableFingerprint } from "../record/stable.js";
import { type Decision, findDecision } from "./decisions.js";
import { listSites, type Site } from "./edits/sites.js";
import { followsCaption, isConcealed } from "./evidence/redaction.js";
import { type Evidence, scoreCandidate } from "./evidence/score.js";
import {
  controlIndex,
  type ElementOnScreen,
  type LockedElement,
  type ScreenState,
} from "./evidence/screen.js";
import { keptItsBearers, rowName, wasNeighbour } from "./evidence/surroundings.js";
import { namesHarm } from "./evidence/vocabulary.js";
import { keepsSense, rewording } from "./evidence/wording.js";
import { draftStepAt, type ScriptContext } from "./script.js";
import { findAgain, findTarget, type SearchResult } from "./search/find.js";
import { findElements, readScreen } from "./search/remembered.js";
import type { Sandbox } from "./search/sandbox.js";

/** A site, with what it named at the last good run and what the draft has it name. */
export interface Lookup {
  site: Site;
  target: LocalTarget;
  /** The draft has changed its target, or put a click before its step. */
  repaired: boolean;
  old?: LockedElement;
  opener?: ElementOnScreen["opener"];
  decision?: Decision;
}

/** A lookup that is repaired or broken. `accepted`: a person chose its match. */
export interface Finding extends Lookup, SearchResult {
  present: boolean;
  accepted?: boolean;
  picture?: Uint8Array;
}

/** Page time after which the screen is read once more, for what comes late and does not stay. */
const EARLY_LOOK = 1500;

/** A step that passes when its target matches nothing. */
export function expectsAbsence(step: Step): boolean {
  return (
    ("state" in step && (step.state ?? "visible") !== "visible") || ("count" in step && step.count === 0)
  );
}

/** The same for one site and one control in every locale, since it has none of the screen's words. */
export function positionKey(site: Site, info: ElementInfo, screen: ScreenState): string {
  const index = controlIndex({ element: stableFingerprint(info.fingerprint), screen });
  const { tag, role, classes } = info.fingerprint;
  return JSON.stringify([
    site.key,
    index < 0 ? info.label : index,
    tag,
    role,
    classes,
    screen.controls.map((each) => each.role),
  ]);
}

/** The sites of a step, but for those that may rightly match nothing yet, or whose failure the step explains best. */
export function listLookups(context: ScriptContext, index: number): Lookup[] {
  const { draft, edition, history, decisions } = context;
  const { original, repaired, opener } = draftStepAt(context, index);
  const { step } = original;
  const current = listSites(repaired, draft.project);
  return listSites(original, draft.original).flatMap((site, place) => {
    const written = localTarget(site.written, edition);
    const target = localTarget(current[place]?.written ?? site.written, edition);
    const changed = (opener !== undefined && site.use !== "conceal") || !isDeepStrictEqual(target, written);
    const old = history?.elementAt(index, site);
    if (old && "count" in step && step.count) old.count = step.count;
    const scrolledTo = "in" in step && step.in !== undefined && site.slot.length === 0;
    if (expectsAbsence(step) || scrolledTo || (!old && (!changed || isOptional(site, step)))) return [];
    return { site, target, repaired: changed, old, decision: findDecision(decisions, written) };
  });
}

function isOptional({ slot }: Site, step: Step): boolean {
  return slot[0] === "manual" || definitionFor(step).element === "ifPresent";
}

/** Waits for a step's targets as the step would, and looks for each one that is missing, repaired or in doubt. */
export async function inspect(
  { proved, decisions, overdue, script }: ScriptContext,
  sandbox: Sandbox,
  step: Step,
  timeout: number,
  lookups: Lookup[],
): Promise<{ findings: Finding[]; screens: ScreenState[] }> {
  const { session } = sandbox;
  const search = async (lookup: Lookup): Promise<SearchResult & { accepted?: boolean }> => {
    const { old, target, opener, decision, site } = lookup;
    if (!old) return { candidates: [] };
    const result = await findAgain(session, old, target, opener);
    if (decisions.length === 0) return result;
    const evidence: Evidence = {
      ...scoreCandidate(old, old),
      grade: "sure",
      reasons: ["accepted"],
      objections: [],
    };
    const chosen = decision ? await findElements(session, decision.to) : [];
    if (decision && chosen[0] && isPresent(lookup, step, chosen))
      return { ...result, accepted: true, match: { info: chosen[0], evidence, target: decision.to } };
    // What was accepted in one locale has other words in the next.
    const screen = await readScreen(session);
    const same = result.candidates.find((each) =>
      proved.has(`accepted ${positionKey(site, each.info, screen)}`),
    );
    const found = same && (await findTarget(session, old, target, [same.info]));
    return found ? { ...result, accepted: true, match: { ...same, evidence, target: found } } : result;
  };
  const findAbsent = async (): Promise<Lookup[]> => {
    const absent: Lookup[] = [];
    for (const lookup of lookups)
      if (!isPresent(lookup, step, await findElements(session, lookup.target))) absent.push(lookup);
    return absent;
  };

  const screens = [await readScreen(session)];
  const results = new Map<Lookup, SearchResult>();
  const searchAll = async (some: Lookup[]): Promise<void> => {
    // A control is in the inventory, so while that stays the same, another search would find nothing new.
    const unchanged = isDeepStrictEqual(screens.at(-1), screens.at(-2));
    for (const lookup of some) {
      if (unchanged && results.has(lookup) && lookup.old && controlIndex(lookup.old) >= 0) continue;
      const result = await search(lookup);
      if (result.match || !results.get(lookup)?.match) results.set(lookup, result);
    }
  };
  let absent = await findAbsent();
  await searchAll(absent);
  const key = ({ target }: Lookup): string => JSON.stringify([script.id, target, screens[0]]);
  const mayStillCome = (lookup: Lookup, early: boolean): boolean => {
    const { match } = results.get(lookup) ?? {};
    if (isOptional(lookup.site, step)) return false;
    if (early && !(lookup.old && controlIndex(lookup.old) >= 0)) return true;
    // Once one target has proved to be gone and not late, the app has changed, and a sure match is not kept waiting.
    const sure =
      overdue.size > 0 && match?.evidence.grade === "sure" && !match.info.states.includes("disabled");
    return !overdue.has(key(lookup)) && !(sure && (!early || match.evidence.rebuilt));
  };
  for (const early of [true, false]) {
    const pause = early ? Math.min(EARLY_LOOK, timeout) : timeout - EARLY_LOOK;
    const awaited = absent.find((lookup) => mayStillCome(lookup, early));
    if (!awaited || pause <= 0) break;
    const came = await sandbox.attempt({ action: "waitFor", target: awaited.target }, pause);
    screens.push(await readScreen(session));
    absent = await findAbsent();
    if (!early && !came) for (const lookup of absent) overdue.add(key(lookup));
    await searchAll(absent);
  }

  const findings: Finding[] = [];
  for (const lookup of lookups) {
    const present = !absent.includes(lookup);
    const check = lookup.repaired ? search : () => findMisdirection(sandbox, lookup, () => search(lookup));
    const result = present ? await check(lookup) : results.get(lookup);
    const mayBeGone =
      definitionFor(step).element === "ifPresent" || lookup.site.slot.join().startsWith("manual,hide");
    if (result && (present || !mayBeGone || result.match?.evidence.grade === "sure"))
      findings.push({ ...lookup, ...result, present });
  }
  return { findings, screens };
}

function isPresent({ site }: Lookup, step: Step, { length }: ElementInfo[]): boolean {
  return site.use === "conceal" || ("count" in step && step.count !== undefined) ? length > 0 : length === 1;
}

/** A target can go on matching after a change, and match the wrong element: its place, class or test id has passed on. */
async function findMisdirection(
  { session }: Sandbox,
  { old, target, decision }: Lookup,
  search: () => Promise<SearchResult>,
): Promise<SearchResult | undefined> {
  const [info] = old && old.use !== "check" ? await findElements(session, target) : [];
  if (!old || !info || isDeepStrictEqual(decision?.to, target)) return undefined;
  const now = { element: stableFingerprint(info.fingerprint), screen: await readScreen(session) };
  if (isConcealed(old)) {
    if ((old.element.term ?? old.element.caption) === undefined || followsCaption(old, now.element))
      return undefined;
    const result = await search();
    return result.candidates.some((each) => followsCaption(old, each.info.fingerprint)) ? result : undefined;
  }
  const reworded = now.element.label !== old.element.label;
  const replaced = old.use === "act" && isReplaced(old, now);
  if (!reworded && now.element.item === old.element.item) return undefined;
  if (!replaced && scoreCandidate(old, now).grade !== "no") return undefined;
  const result = await search();
  if (result.match?.evidence.grade === "sure" && result.match.evidence.wording === "same") return result;
  return replaced || (reworded && old.use === "act" && wasNeighbour(old, now))
    ? { candidates: result.candidates }
    : undefined;
}

/** Its label names a harm that the old one did not, or the old label has passed to another control. */
function isReplaced(old: LockedElement, now: ElementOnScreen): boolean {
  const [before, after] = [old.element.label, now.element.label];
  if (before === "" || keepsSense(rewording(before, after))) return false;
  const harms =
    controlIndex(now) >= 0 && rowName(now) === rowName(old) && namesHarm(after) && !namesHarm(before);
  return harms || keptItsBearers(old, now);
}

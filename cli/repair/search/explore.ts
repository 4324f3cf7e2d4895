import { isDeepStrictEqual } from "node:util";
import type { LocalTarget } from "../../manifest/targets.js";
import type { ElementInfo } from "../../record/record.js";
import { slotOf, type View } from "../evidence/view.js";
import type { Playback } from "../playback.js";
import type { Candidate, Sought } from "./choice.js";
import { type Finding, findAgain, viewIn } from "./finding.js";
import { hasOpened, openersOn, openingOf } from "./openers.js";

const MOST_OPENERS = 12;

export interface Discovery extends Finding {
  opener?: LocalTarget;
}

/** Opens each menu, tab and disclosure of the screen before step `index`, with every write stopped. */
export async function explore(
  playback: Playback,
  index: number,
  sought: Sought,
  written: LocalTarget,
): Promise<Discovery> {
  const { testid, attributes } = sought.old.element;
  // Behind an opener, anything but a control is known by an identifier or not at all.
  if (slotOf(sought.old) < 0 && testid === undefined && attributes.id === undefined)
    return { candidates: [] };
  const base = await viewIn(playback.session);
  const openers = openersOn(await playback.session.inspect(), base, sought.old, playback.guarded);
  const found: Discovery[] = [];
  const candidates: Candidate[] = [];
  let last: ElementInfo | undefined;
  for (const opener of openers.slice(0, MOST_OPENERS)) {
    if (last && !(await undo(playback, last, base))) await playback.rewind(index);
    last = opener;
    await playback.seal();
    if (!(await playback.attempt({ action: "click", target: opener.target }))) continue;
    if (!hasOpened(opener, await viewIn(playback.session))) continue;
    const finding = await findAgain(playback.session, sought, written, openingOf(opener, base, sought.old));
    const revealed = finding.candidates.filter(({ seen }) => !isOn(base, seen));
    for (const { evidence } of revealed) evidence.reasons.push(`behind ${JSON.stringify(opener.label)}`);
    candidates.push(...revealed);
    if (!finding.match || !revealed.some(({ seen }) => seen === finding.match?.seen)) continue;
    const { anchors, wording } = finding.match.evidence;
    // Nothing behind another opener could have a better claim.
    if (anchors.length > 0 && wording === "same") return { ...finding, opener: opener.target };
    found.push({ ...finding, opener: opener.target });
  }
  const [only] = found;
  if (only && found.length === 1 && openers.length <= MOST_OPENERS) return { ...only, candidates };
  const doubt =
    found.length > 1 ? "another candidate fits just as well" : "there are too many menus to try them all";
  for (const { match } of found) match?.evidence.objections.push(doubt);
  return { candidates };
}

function isOn(view: View, { control, testid, role, label, fingerprint }: ElementInfo): boolean {
  if (!control) return testid !== undefined && view.testIds.includes(testid);
  return view.controls.some(
    (each) =>
      each.testid === testid && each.role === role && each.label === label && each.item === fingerprint.item,
  );
}

/** Cheaper than a new session, and sends no write of the earlier steps again. */
async function undo(playback: Playback, opener: ElementInfo, base: View): Promise<boolean> {
  const back = async (): Promise<boolean> =>
    isDeepStrictEqual((await viewIn(playback.session)).controls, base.controls);
  if (!playback.usable) return false;
  if (await back()) return true;
  if (
    base.dialog === undefined &&
    (await playback.attempt({ action: "press", key: "Escape" })) &&
    (await back())
  )
    return true;
  return (
    opener.role !== "tab" &&
    (await playback.attempt({ action: "click", target: opener.target })) &&
    (await back())
  );
}

import { isDeepStrictEqual } from "node:util";
import pLimit from "p-limit";
import type { Survey, SurveyedControl } from "../../driver/targets/index.js";
import type { Target } from "../../manifest/schema/target.js";
import type { Words } from "../../manifest/schema/values.js";
import type { LocalTarget } from "../../manifest/targets.js";
import { asChapterFailure } from "../../replay/failures.js";
import { Failure, fail } from "../../report/problem.js";
import { provePicture } from "./picture.js";
import { findRefusal } from "./refusals.js";
import type { FoundScreen, LocalScreen, Move, Picture } from "./screen.js";
import { toSteps } from "./steps.js";
import { type Expedition, Visit } from "./visit.js";

const WORDED = ["name", "label", "placeholder", "text", "hasText"] as const;

function withoutWords(target: LocalTarget): object {
  const blanks = WORDED.filter((key) => key in target).map((key) => [key, ""]);
  return { ...target, ...Object.fromEntries(blanks), within: target.within && withoutWords(target.within) };
}

export function mergeWords(byLocale: [locale: string, text: string][]): Words {
  const [text = "", ...others] = new Set(byLocale.map(([, each]) => each));
  return others.length === 0 ? text : Object.fromEntries(byLocale);
}

/** One target for all locales, from targets that differ only in their words. */
export function mergeTargets(byLocale: [locale: string, target: LocalTarget][]): Target {
  const merged: Target = { ...byLocale[0]?.[1] };
  for (const key of WORDED.filter((each) => each in merged))
    merged[key] = mergeWords(byLocale.map(([locale, target]) => [locale, target[key] ?? ""]));
  if (merged.within)
    merged.within = mergeTargets(byLocale.map(([locale, { within = {} }]) => [locale, within]));
  return merged;
}

/** The same control in another language: by its address or its ids where a list is sorted by name, else by its place. */
function findTranslation({ controls }: Survey, control: SurveyedControl): SurveyedControl | undefined {
  const family = controls.filter((each) => each.family === control.family && each.kind === control.kind);
  const [linked, other] = family.filter(({ href }) => href !== undefined && href === control.href);
  return linked && !other ? linked : family.find(({ place }) => place === control.place);
}

/** The target of an element in the form of the first locale's, as a chapter has one form for all. */
async function matchForm(
  visit: Visit,
  first: LocalTarget,
  own: LocalTarget | undefined,
  name: string,
): Promise<LocalTarget | undefined> {
  if (!own || isDeepStrictEqual(withoutWords(first), withoutWords(own))) return own;
  const key = WORDED.find((each) => each in first);
  const [wanted] = await visit.session.find(own);
  for (const target of key ? [{ ...first, [key]: name }, first] : [first]) {
    const [found, other] = await visit.session.find(target);
    if (found && !other && isDeepStrictEqual(found.box, wanted?.box)) return target;
  }
  return undefined;
}

async function translateMove(visit: Visit, move: Move): Promise<Move> {
  if (!move.control || !move.target) return move;
  const control = findTranslation(await visit.session.survey(), move.control);
  const [own] = control ? await visit.targetsFor([control]) : [];
  const target = control && (await matchForm(visit, move.target, own, control.name));
  // Where the entries are in another order, the one at the same place may be any.
  const isRisky =
    control &&
    move.action === "click" &&
    control.href !== move.control.href &&
    findRefusal(control, visit.app);
  if (!target || isRisky)
    fail("TARGET_NOT_FOUND", `No control stands for ${JSON.stringify(move.control.name)}.`);
  return { ...move, control, target };
}

async function translatePicture(visit: Visit, survey: Survey, { clip, marks }: Picture): Promise<Picture> {
  const picture: Picture = { marks: [] };
  for (const mark of marks) {
    const control = findTranslation(survey, mark.control);
    const [own] = control ? await visit.targetsFor([control]) : [];
    const target = control && (await matchForm(visit, mark.target, own, control.name));
    // The first locale's control says which mark this is.
    if (target) picture.marks.push({ control: mark.control, target });
  }
  if (clip && survey.overlay) {
    const [own] = await visit.targetsFor([survey.overlay]);
    picture.clip = await matchForm(visit, clip, own, survey.overlay.title);
  }
  return provePicture(visit, picture);
}

async function translateScreen(
  expedition: Expedition,
  screen: FoundScreen,
  known: Move[],
): Promise<LocalScreen> {
  const visit = await Visit.open(expedition, known);
  try {
    const moves = [...known];
    let before: Survey | undefined;
    for (const move of screen.moves.slice(known.length)) {
      const translated = await translateMove(visit, move);
      before = await visit.session.survey();
      await visit.perform(...toSteps(translated));
      moves.push(translated);
    }
    const survey = await visit.session.survey(screen.survey.overlay && before);
    if (screen.kind === "dialog" && !survey.overlay) fail("ACTION_FAILED", "The dialog does not open.");
    return {
      moves,
      survey,
      picture: screen.picture && (await translatePicture(visit, survey, screen.picture)),
    };
  } finally {
    await visit.close();
  }
}

/** Goes to each screen again in the expedition's locale. A screen that it cannot reach there gets a `fault`. */
export async function translateScreens(
  expedition: Expedition,
  screens: FoundScreen[],
  workers: number,
  onScreen: (screen: FoundScreen) => void,
): Promise<Map<FoundScreen, LocalScreen>> {
  const translated = new Map<FoundScreen, LocalScreen>();
  const translate = async (screen: FoundScreen): Promise<void> => {
    const known = (screen.parent && translated.get(screen.parent)?.moves) ?? [];
    const local = await translateScreen(expedition, screen, known).catch(asChapterFailure);
    if (local instanceof Failure)
      screen.fault ??= `In ${expedition.edition.locale}: ${local.problems[0].message}`;
    else translated.set(screen, local);
    onScreen(screen);
  };
  // The role signs in for the first.
  for (const screen of screens.slice(0, 1)) await translate(screen);
  const limit = pLimit(workers);
  await Promise.all(screens.slice(1).map((screen) => limit(translate, screen)));
  return translated;
}

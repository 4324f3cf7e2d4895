import { isDeepStrictEqual } from "node:util";
import type { Session } from "../../driver/index.js";
import type { LocalTarget } from "../../manifest/targets.js";
import type { ElementInfo } from "../../record/record.js";
import { listReplacements } from "../edits/replacement.js";
import { type Candidate, choose } from "../evidence/choose.js";
import { isConcealed } from "../evidence/redaction.js";
import { controlIndex, type ElementOnScreen, type LockedElement, ownerIndex } from "../evidence/screen.js";
import { splitWords } from "../evidence/vocabulary.js";
import { findElements, readPool } from "./remembered.js";

/** The element, and a target that names it and nothing else. */
export interface Match extends Candidate {
  target: LocalTarget;
}

export interface SearchResult {
  candidates: Candidate[];
  match?: Match;
}

/** Describing more elements than this takes seconds, and so many would not be told apart. */
const MAX_BY_NAME = 30;

/** The inventory and `find` may give one element different targets, and a menu may move between the two calls. */
function isSameElement(one: ElementInfo, other: ElementInfo): boolean {
  return (
    isDeepStrictEqual(one.fingerprint, other.fingerprint) &&
    (isDeepStrictEqual(one.box, other.box) || isDeepStrictEqual(one.target, other.target))
  );
}

/** Looks on the present screen. `written` is the target that the step has now, which comes back if it names the right element. */
export async function findAgain(
  session: Session,
  old: LockedElement,
  written: LocalTarget,
  opener?: ElementOnScreen["opener"],
): Promise<SearchResult> {
  const { elements, screen } = await readPool(session, old.element.label === "" && old.name !== undefined);
  const add = (info: ElementInfo): ElementInfo => {
    const known = elements.find((each) => isSameElement(each, info));
    if (!known) elements.push(info);
    return known ?? info;
  };
  const matching = (await findElements(session, old.target)).map(add);
  if (!isDeepStrictEqual(written, old.target)) (await findElements(session, written)).forEach(add);
  const [listed] = isConcealed(old) ? [] : choose(old, { elements, screen, matching, opener }).picks;
  const found = listed?.info.control && listed.evidence.grade === "sure" && ownerIndex(old) >= 0;
  for (const query of found ? [] : listQueries(old))
    (await findElements(session, query)).slice(0, isConcealed(old) ? undefined : MAX_BY_NAME).forEach(add);
  const { picks, candidates } = choose(old, { elements, screen, matching, opener });
  const [pick] = picks;
  if (!pick) return { candidates };
  const target = await findTarget(
    session,
    old,
    written,
    picks.map(({ info }) => info),
  );
  if (!target) pick.evidence.objections.push("no target matches as many elements as the old one did");
  return { candidates, match: target && { ...pick, target } };
}

/** The inventory lists controls and test ids; any other element has to be asked for. */
function listQueries(old: LockedElement): LocalTarget[] {
  if (controlIndex(old) >= 0 && old.element.role !== "generic") return [];
  const { tag, role, label, classes, attributes } = old.element;
  const css = /^[\w-]+$/.test(tag) ? tag : "*";
  // Describing every `div` of a large page takes seconds, which only a secret is worth.
  if (isConcealed(old)) return controlIndex(old) >= 0 ? [] : [{ css }];
  const [words] = label.split(/[*…\d]/);
  // A renamed class or id keeps its last word, or the word before and the initial of an abbreviation.
  const selectorsLike = (name: string, value = ""): string[] => {
    const [last, before] = splitWords(value).reverse();
    const stem = before && `${before}-${last?.[0]}`;
    const tests = [
      last && `~=${JSON.stringify(value)}`,
      last && `$=${JSON.stringify(last)} i`,
      stem && `*=${JSON.stringify(stem)} i`,
    ];
    return tests.flatMap((test) =>
      test ? `${name === "id" && test.startsWith("~") ? "" : css}[${name}${test}]` : [],
    );
  };
  return [
    ...[...selectorsLike("class", classes[0]), ...selectorsLike("id", attributes.id)].map((each) => ({
      css: each,
    })),
    ...(words?.trim() ? [{ css, hasText: words.trim() }, { text: label }] : []),
    ...(role === "generic" ? [] : [{ role }]),
  ];
}

/** The target closest to the author's that matches these elements and no others. */
export async function findTarget(
  session: Session,
  old: LockedElement,
  written: LocalTarget,
  picks: ElementInfo[],
): Promise<LocalTarget | undefined> {
  const [first] = picks as [ElementInfo];
  const tried: LocalTarget[] = [];
  for (const target of listReplacements(written, old, first)) {
    if (target !== written && !mayBeWritten(target, written, old, first)) continue;
    if (tried.some((each) => isDeepStrictEqual(each, target))) continue;
    tried.push(target);
    const found = await findElements(session, target);
    if (found.length === old.count && picks.every((pick) => found.some((info) => isSameElement(info, pick))))
      return target;
  }
  return undefined;
}

/** A secret must not end up in the manifest, and what covers one must not depend on the order of the page. */
function mayBeWritten(
  target: LocalTarget,
  written: LocalTarget,
  old: LockedElement,
  info: ElementInfo,
): boolean {
  if (JSON.stringify(target).includes("[redacted]")) return false;
  const { label, item } = old.element;
  if (!isConcealed(old) && !`${label} ${item}`.includes("[redacted]")) return true;
  const words = (each?: LocalTarget): string[] =>
    each
      ? [...[each.name, each.text, each.hasText].flatMap((text) => text ?? []), ...words(each.within)]
      : [];
  const known = [...words(written), ...(info.control ? [label] : [])];
  return target.nth === undefined && words(target).every((text) => known.includes(text));
}

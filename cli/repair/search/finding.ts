import type { Session } from "../../driver/index.js";
import type { LocalTarget } from "../../manifest/targets.js";
import type { ElementInfo } from "../../record/record.js";
import { replacements } from "../edits/replacement.js";
import type { Opening } from "../evidence/identity.js";
import { placeIn, type View, viewOf } from "../evidence/view.js";
import { type Candidate, choose, isConcealed, type Sought, sameElement } from "./choice.js";

/** The outcome of looking for an element on one screen. */
export interface Finding {
  candidates: Candidate[];
  /** The element, and a target that names it and nothing else. */
  match?: Candidate & { target: LocalTarget };
}

export async function viewIn(session: Session): Promise<View> {
  return viewOf(await session.inspect(), session.route);
}

/** `written` is the target that the step has now; it comes back unchanged when it names the right element. */
export async function findAgain(
  session: Session,
  sought: Sought,
  written: LocalTarget,
  opening?: Opening,
): Promise<Finding> {
  const screen = await session.inspect();
  const pool = [...screen.elements];
  for (const query of [written, ...queriesFor(sought)]) {
    for (const seen of await session.find(query))
      if (!pool.some((each) => sameElement(each, seen))) pool.push(seen);
  }
  const { picks, candidates } = choose(sought, pool, viewOf(screen, session.route), opening);
  const [pick] = picks;
  if (!pick) return { candidates };
  const target = await nameFor(
    session,
    sought,
    written,
    picks.map(({ seen }) => seen),
  );
  if (!target) pick.evidence.objections.push("no target matches as many elements as the old one did");
  return { candidates, match: target && { ...pick, target } };
}

/** The inventory lists controls and test ids; any other element has to be asked for. */
function queriesFor(sought: Sought): LocalTarget[] {
  if (placeIn(sought.old) >= 0) return [];
  const { tag, role, label, classes, attributes } = sought.old.element;
  const css = /^[\w-]+$/.test(tag) ? tag : "*";
  // Describing every `div` of a large page takes seconds, which only a secret is worth.
  if (isConcealed(sought)) return [{ css }];
  const [words] = label.split(/[*…\d]/);
  return [
    ...classes.slice(0, 1).map((name) => ({ css: `${css}[class~=${JSON.stringify(name)}]` })),
    ...(words?.trim() ? [{ css, hasText: words.trim() }] : []),
    ...(attributes.id === undefined ? [] : [{ css: `[id=${JSON.stringify(attributes.id)}]` }]),
    ...(role === "generic" ? [] : [{ role }]),
  ];
}

async function nameFor(
  session: Session,
  sought: Sought,
  written: LocalTarget,
  picks: ElementInfo[],
): Promise<LocalTarget | undefined> {
  const targets = picks.slice(0, 1).flatMap((seen) => replacements(written, sought.old.element, seen));
  for (const target of targets) {
    if (target !== written && !mayBeWritten(target, written, sought, picks)) continue;
    const found = await session.find(target);
    const covered = picks.every((pick) => found.some((seen) => sameElement(seen, pick)));
    if (covered && found.length === sought.count) return target;
  }
  return undefined;
}

/** A secret must not end up in the manifest, and what covers one must not depend on the order of the page. */
function mayBeWritten(
  target: LocalTarget,
  written: LocalTarget,
  sought: Sought,
  [seen]: ElementInfo[],
): boolean {
  if (JSON.stringify(target).includes("[redacted]")) return false;
  const { label, item } = sought.old.element;
  if (!isConcealed(sought) && !`${label} ${item}`.includes("[redacted]")) return true;
  const words = (each?: LocalTarget): string[] =>
    each
      ? [...[each.name, each.text, each.hasText].flatMap((text) => text ?? []), ...words(each.within)]
      : [];
  const known = [...words(written), ...(seen?.control ? [label] : [])];
  return target.nth === undefined && words(target).every((text) => known.includes(text));
}

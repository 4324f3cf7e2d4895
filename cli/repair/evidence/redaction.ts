import type { Fingerprint } from "../../record/record.js";
import type { FoundElement } from "./comparison.js";
import { isRenamed } from "./identifiers.js";
import { type Evidence, scoreCandidate } from "./score.js";
import { controlIndex, type ElementOnScreen, hasSameMarkup, type LockedElement } from "./screen.js";
import { inOtherDialog, inSamePlace, rowName, wasNeighbour } from "./surroundings.js";
import { sameWords } from "./wording.js";

export function isConcealed(old: LockedElement): boolean {
  return old.use === "conceal" || (controlIndex(old) < 0 && old.element.label === "[redacted]");
}

/**
 * The lock does not hold the text of a concealed element, so its words are no evidence, and covering the wrong
 * element would publish the secret. So each candidate is sure or ruled out, and none is tried.
 */
export function scoreConcealed(old: LockedElement, pool: FoundElement[]): Evidence[] {
  const lookalikes = pool.filter(
    (now) =>
      hasSameMarkup(old.element, now.element) &&
      standsInPlace(old, now) &&
      !wasNeighbour(wordless(old), wordless(now)),
  );
  // While something stands after the words that the secret did, an identifier on anything else has changed hands.
  const captioned = pool.filter(({ element }) => followsCaption(old, element));
  return pool.map((now) => {
    const evidence = scoreOne(old, now, lookalikes.length === old.count);
    if (evidence.grade === "sure" && captioned.length > 0 && !captioned.includes(now))
      return { ...evidence, grade: "no", objections: ["it stands after other words"] };
    return evidence;
  });
}

function scoreOne(old: LockedElement, now: FoundElement, noLookalike: boolean): Evidence {
  // The label of a field is the words beside it, which are no secret.
  const field = controlIndex(old) >= 0 && /\p{L}/u.test(old.element.label.replaceAll("[redacted]", ""));
  const plain = field ? scoreCandidate(old, now) : scoreCandidate(wordless(old), wordless(now));
  const identified = plain.sameIds.length > 0;
  const renamed = isRenamed(old.element.testid, now.element.testid);
  const named = field && plain.wording === "same";
  const captioned = hasCaption(old, now.element);
  const row = rowName(old);
  const vetoes = field
    ? plain.objections
    : trueStatements({
        "it was already on the screen beside the old element": wasNeighbour(wordless(old), wordless(now)),
        "it stands after other words":
          !identified && !renamed && old.element.caption !== undefined && !captioned,
        // A row that is named by its secret has no name in the lock.
        "it is in another row":
          row !== undefined && !row.includes("[redacted]") && !sameWords(row, now.element.item ?? ""),
      });
  const doubts = trueStatements({
    // The lock does not list such elements, so this one may have stood beside the secret all along.
    "it has no test id or words by which to know it":
      now.element.testid === undefined && !named && !captioned,
    "it is not built like the old element": !hasSameMarkup(old.element, now.element),
    "it is in another part of the page": !standsInPlace(old, now),
    "other elements there look the same, and any of them could hold the secret":
      !noLookalike && !renamed && !named,
  });
  const objections = vetoes.length > 0 || identified ? vetoes : doubts;
  const points = plain.sameIds.length * 8 + Number(now.element.testid !== undefined) * 2;
  const reasons = [...plain.reasons, ...(captioned ? ["after the same words"] : [])];
  return {
    ...plain,
    grade: objections.length > 0 ? "no" : "sure",
    points,
    firmPoints: points,
    reasons,
    objections,
  };
}

function trueStatements(statements: Record<string, boolean>): string[] {
  return Object.keys(statements).filter((statement) => statements[statement]);
}

function wordless<Located extends ElementOnScreen>(located: Located): Located {
  return { ...located, name: undefined, element: { ...located.element, label: "" } };
}

function hasCaption({ element: { term, caption } }: ElementOnScreen, now: Fingerprint): boolean {
  return term === undefined ? caption !== undefined && caption === now.caption : term === now.term;
}

/** A hint may come between loose words and their value, so after those it must also be built like the secret. */
export function followsCaption(old: ElementOnScreen, now: Fingerprint): boolean {
  return hasCaption(old, now) && (old.element.term !== undefined || hasSameMarkup(old.element, now));
}

function standsInPlace(old: ElementOnScreen, now: ElementOnScreen): boolean {
  const sameDialog =
    (old.screen.dialog === undefined) === (now.screen.dialog === undefined) && !inOtherDialog(old, now);
  return (
    old.element.term === now.element.term &&
    old.screen.route === now.screen.route &&
    sameDialog &&
    inSamePlace(old, now)
  );
}

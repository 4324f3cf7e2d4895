import type { Fingerprint } from "../../record/record.js";
import { type Evidence, sameBuild, weigh } from "./identity.js";
import { holding } from "./objections.js";
import { rowOf, sameDialog, samePlace, wasNeighbour } from "./surroundings.js";
import { placeIn, type Scene } from "./view.js";
import { sameWords, wordsOf } from "./wording.js";

/**
 * The lock does not hold the text of a concealed element, so its words are no evidence, and covering the wrong
 * element would publish the secret. `alone`: nothing else in that place is built like it.
 */
export function weighConcealed(old: Scene, now: Scene, alone: boolean): Evidence {
  // The label of a field is the words beside it, which are no secret.
  const field = placeIn(old) >= 0 && /\p{L}/u.test(old.element.label.replaceAll("[redacted]", ""));
  const wordless = ({ element, view }: Scene): Scene => ({ element: { ...element, label: "" }, view });
  const plain = field ? weigh(old, now, "conceal") : weigh(wordless(old), wordless(now), "conceal");
  const anchored = plain.anchors.length > 0;
  const renamed = respelt(old.element.testid, now.element.testid);
  const named = field && plain.wording === "same";
  const objections = field
    ? plain.objections
    : holding({
        "it was already on the screen beside the old element": wasNeighbour(wordless(old), wordless(now)),
        "it stands after other words":
          !anchored && !renamed && old.element.caption !== undefined && !hasCaption(old, now.element),
        "it is in another row": rowOf(old) !== undefined && !sameRow(old, now),
      });
  if (objections.length === 0 && !anchored)
    objections.push(...doubts(old, now, alone || renamed || named, named));
  const reasons = [
    ...plain.reasons,
    ...holding({
      "the same test id, spelt anew": renamed,
      "after the same words": hasCaption(old, now.element),
    }),
  ];
  return { ...plain, grade: objections.length > 0 ? "no" : "sure", reasons, objections };
}

/** A row that is named by its secret has no name in the lock. */
function sameRow(old: Scene, now: Scene): boolean {
  const row = old.element.item ?? "";
  return row.includes("[redacted]") || sameWords(row, now.element.item ?? "");
}

/** Whether an element stands after the words that the old one did. */
function hasCaption(old: Scene, now: Fingerprint): boolean {
  const { term, caption } = old.element;
  return term === undefined ? caption !== undefined && caption === now.caption : term === now.term;
}

/** A hint may come between loose words and their value, so after those it must also be built like the secret. */
export function isCaptionHeir(old: Scene, now: Fingerprint): boolean {
  return hasCaption(old, now) && (old.element.term !== undefined || sameBuild(old.element, now));
}

function doubts(old: Scene, now: Scene, distinct: boolean, named: boolean): string[] {
  return holding({
    // The lock does not list such elements, so this one may have stood beside the secret all along.
    "it has no test id or words by which to know it":
      now.element.testid === undefined && !named && !hasCaption(old, now.element),
    "it is not built like the old element": !sameBuild(old.element, now.element),
    "it is in another part of the page": !standsIn(old, now),
    "other elements there look the same, and any of them could hold the secret": !distinct,
  });
}

export function standsIn(old: Scene, now: Scene): boolean {
  return (
    old.element.term === now.element.term &&
    old.view.route === now.view.route &&
    sameDialog(old, now) &&
    samePlace(old, now)
  );
}

/** `api-key` as `apiKey` or `settings-api-key`; not as `api-key-hint`, which names something about the key. */
function respelt(before = "", after = ""): boolean {
  const [old, now] = [before, after].map((id) => ` ${wordsOf(id).join(" ")}`) as [string, string];
  return before !== "" && after !== "" && now.endsWith(old);
}

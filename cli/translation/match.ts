import type { Wording } from "./catalogue.js";
import { messageContext, type Translation } from "./po.js";

/**
 * Pairs translations with the wording that they were made from. Steps may have been added or removed since
 * the export, so within one chapter the same source under the same key is the same wording.
 */
export function matchTranslations(catalogue: Wording[], translations: Translation[]) {
  const wordings = groupBy(catalogue, (wording) => matchKey(messageContext(wording), wording.source));
  const pairs: { wording: Wording; translation: Translation }[] = [];
  const stale: Translation[] = [];
  for (const [kind, group] of groupBy(translations, ({ context, source }) => matchKey(context, source))) {
    const candidates = wordings.get(kind) ?? [];
    // Twins that have moved are told apart by their order, which holds only when all of them are there.
    const inPlace = (translation: Translation) =>
      candidates.find((wording) => messageContext(wording) === translation.context);
    const byOrder = candidates.length === group.length && !group.every(inPlace);
    for (const [index, translation] of group.entries()) {
      const wording = byOrder ? candidates[index] : inPlace(translation);
      if (wording) pairs.push({ wording, translation });
      else stale.push(translation);
    }
  }
  return { pairs, stale };
}

function matchKey(context: string, source: string): string {
  return `${context.replace(/:.*/, (key) => key.replace(/\d+/g, ""))}\n${source}`;
}

function groupBy<Item>(items: Item[], keyOf: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return groups;
}

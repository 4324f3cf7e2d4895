import { distance } from "fastest-levenshtein";

/** The choice that `word` is probably a typo for. */
export function closestWord(word: string, choices: readonly string[]): string | undefined {
  const typed = plain(word);
  const allowed = Math.floor((typed.length + 1) / 3);
  const ranked = choices.map((choice) => ({ choice, slips: countTypos(typed, plain(choice)) }));
  return ranked.filter(({ slips: typos }) => typos <= allowed).sort((a, b) => a.slips - b.slips)[0]?.choice;
}

/** The end of a message about an unknown word: the likely one, or else those that exist. */
export function advice(suggestion: string | undefined, choices: readonly string[]): string {
  if (suggestion !== undefined) return `Did you mean "${suggestion}"?`;
  if (choices.length === 0) return "There are none.";
  return `Choose from: ${choices.slice(0, 30).join(", ")}${choices.length > 30 ? ", …" : "."}`;
}

function plain(word: string): string {
  return word.normalize("NFKC").toLowerCase().replace(/[-_ ]/g, "");
}

/** Two swapped letters count as one typo, though they are two edits. */
function countTypos(a: string, b: string): number {
  const edits = distance(a, b);
  return edits === 2 && [...a].sort().join() === [...b].sort().join() ? 1 : edits;
}

import type { ManualFile } from "../../manifest/schema/manual.js";

/** After Z come AA and BB, as Word counts a legend. */
const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/** What the badge of an annotation says. Letters cannot be taken for the numbers of steps. */
export function badgeText(manual: ManualFile, index: number): string {
  if (manual.theme?.badges === "numbers") return String(index + 1);
  return LETTERS.charAt(index % LETTERS.length).repeat(Math.floor(index / LETTERS.length) + 1);
}

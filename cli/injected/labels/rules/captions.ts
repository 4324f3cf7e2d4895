import type { Box } from "../../../report/problem.js";
import {
  canNameSwitch,
  hasWords,
  isStateWord,
  looksLikeData,
  mostProminent,
  type TextPiece,
} from "./names.js";

/** Text near a field. `distance` is how many levels above the field the element that holds both is. */
export interface NearbyText extends TextPiece {
  distance: number;
}

export interface CaptionSearch {
  /** The field as it is drawn. */
  box: Box;
  /** A checkbox, radio button or switch, whose caption usually follows it. */
  toggles: boolean;
  texts: NearbyText[];
  /** The other fields nearby. A caption is not on the far side of one. */
  otherFields: Box[];
  rightToLeft?: boolean;
}

type Side = "after" | "before" | "above";

const right = (box: Box): number => box.x + box.width;
const bottom = (box: Box): number => box.y + box.height;
const sharesLine = (a: Box, b: Box, slack = -2): boolean =>
  a.y < bottom(b) + slack && b.y < bottom(a) + slack;
const sharesColumn = (a: Box, b: Box): boolean => a.x < right(b) + 8 && b.x < right(a) - 2;

function findSide(text: Box, { box, toggles, otherFields }: CaptionSearch): Side | undefined {
  const isClear = (from: number, to: number): boolean =>
    !otherFields.some((other) => sharesLine(other, box) && other.x >= from - 2 && right(other) <= to + 2);
  // A title over a description stands a little higher than the switch at the end of their row.
  const isRowTitle =
    toggles && sharesLine(text, box, 20) && !otherFields.some((other) => sharesLine(other, text));
  if (sharesLine(text, box) || isRowTitle) {
    if (right(text) <= box.x + 4) return isClear(right(text), box.x) ? "before" : undefined;
    if (toggles && text.x >= right(box) - 4 && text.x - right(box) < 32) return "after";
  }
  const gap = box.y - bottom(text);
  if (gap < -8 || gap > 56 || !sharesColumn(text, box)) return undefined;
  const belongsToOther = (other: Box): boolean =>
    sharesColumn(other, box) && bottom(other) <= box.y + 2 && bottom(other) > text.y + 2;
  return otherFields.some(belongsToOther) ? undefined : "above";
}

function couldBeCaption({ text, mark }: TextPiece): boolean {
  if (!hasWords(text) || isStateWord(text) || mark === "key") return false;
  return (
    mark === "label" ||
    /[:：?？]$/.test(text) ||
    (text.length <= 60 && !looksLikeData(text) && !/^\d+ /.test(text) && !/[.!。]$/.test(text))
  );
}

/** The words that a reader takes for a field's name, by where they stand. */
export function chooseCaption(search: CaptionSearch): NearbyText | undefined {
  const mirror = (box: Box): Box => (search.rightToLeft ? { ...box, x: -right(box) } : box);
  const mirrored = { ...search, box: mirror(search.box), otherFields: search.otherFields.map(mirror) };
  const placed = search.texts.flatMap((piece) => {
    const side = findSide(mirror(piece.box), mirrored);
    // What follows a checkbox is its caption even when that is a whole sentence.
    const fits =
      couldBeCaption(piece) || (side === "after" && hasWords(piece.text) && !isStateWord(piece.text));
    return side && fits ? [{ piece, side }] : [];
  });
  const state = search.texts.find(
    ({ text, box }) => canNameSwitch(text) && findSide(mirror(box), mirrored) === "before",
  );
  if (state && placed.every(({ side }) => side === "above")) return state;
  // Only a hint comes between a label and its field. Any other text there is what the label is for.
  const isCutOff = (label: NearbyText): boolean =>
    placed.some(
      ({ piece, side }) =>
        side === "above" &&
        piece.box.y >= bottom(label.box) - 2 &&
        !piece.muted &&
        piece.fontSize >= label.fontSize &&
        (piece.distance < label.distance || !/\s.*\s/.test(piece.text)),
    );
  const labels = placed.filter(
    ({ piece, side }) => piece.mark === "label" && (side !== "above" || !isCutOff(piece)),
  );
  const nearest = Math.min(...placed.map(({ piece }) => piece.distance));
  // A prefix such as "USD" is nearer than the label, but a label beyond other fields' wrappers is theirs.
  const preferred = labels.filter(({ piece }) => piece.distance <= nearest + (search.toggles ? 0 : 4));
  const pool = preferred.length > 0 ? preferred : placed;
  const distance = Math.min(...pool.map(({ piece }) => piece.distance));
  for (const side of ["after", "before", "above"]) {
    const found = pool.filter((each) => each.side === side && each.piece.distance === distance);
    const pieces = found.map(({ piece }) => piece);
    if (pieces.length === 0) continue;
    if (side === "after") return mostProminent(pieces);
    if (side === "above") return closestAbove(pieces);
    const last = pieces.reduce((a, b) => (mirror(b.box).x > mirror(a.box).x ? b : a));
    const block = pieces.filter(({ box }) => sharesColumn(mirror(box), mirror(last.box)));
    return mostProminent(search.toggles ? pieces.filter(({ mark }) => mark !== "badge") : block) ?? last;
  }
  return undefined;
}

/** The last line above a field, unless that is a hint under the caption. */
function closestAbove(pieces: NearbyText[]): NearbyText | undefined {
  const lowest = Math.max(...pieces.map(({ box }) => box.y));
  const last = mostProminent(pieces.filter(({ box }) => box.y > lowest - 6));
  const higher = pieces.findLast(({ box }) => box.y <= lowest - 6);
  if (!last || last.mark === "label" || /[:：?？]$/.test(last.text)) return last;
  // "No project" is the value of the field above.
  if (/^no \p{L}+$/iu.test(last.text)) return undefined;
  if (!higher) return last;
  const isHint = last.text.length > 24 && (last.muted || last.fontSize < higher.fontSize || higher.bold);
  return isHint || (last.muted && higher.mark !== "heading" && !higher.muted) ? higher : last;
}

import { area, boundingBox, intersection } from "../../record/boxes.js";
import { elementBox } from "../dom/geometry.js";
import { closest, containsDeep, selfAndAncestors } from "../dom/tree.js";
import { hiddenReason, visiblePart } from "../dom/visibility.js";
import { BOUNDARY, drawnFrame, findToolbar } from "./field-frame.js";
import { INPUT, inputsIn, isShownInput, TOGGLE } from "./kinds.js";
import { hasControlRole } from "./naming.js";
import { hasClass, type Piece, readPieces } from "./pieces.js";
import { chooseCaption, type NearbyText } from "./rules/captions.js";

const MAX_LEVELS = 12;
/** Labels that stand in a column of their own are no further than this from their fields. */
const MAX_COLUMN_GAP = 300;
const SHOWN_INPUT = `:is(${INPUT}):not([hidden], [aria-hidden=true])`;

/** A form that was copied often has a `for` that still names another field than the one wrapped up with the label. */
export function isMistied({ control, parentElement: wrapper }: HTMLLabelElement): boolean {
  return (
    !!control &&
    !control.matches(TOGGLE) &&
    !!wrapper &&
    !wrapper.contains(control) &&
    inputsIn(wrapper).length > 0
  );
}

/** Whether a text is another control's, or names the whole screen. */
function isTaken({ holder }: Piece, input: Element): boolean {
  const label = closest(holder, "label") as HTMLLabelElement | undefined;
  const isOurs =
    label?.control === input || (!!label && isMistied(label) && label.parentElement?.contains(input));
  if (label?.control && !isOurs && !hiddenReason(visiblePart(label.control))) return true;
  return selfAndAncestors(holder)
    .slice(0, 5)
    .some((each) => !containsDeep(each, input) && (each.matches("h1, [role=alert]") || hasControlRole(each)));
}

interface Caption extends NearbyText {
  /** It only stands above the input, in an element that holds much else. */
  loose: boolean;
}

export function findCaption(input: Element): Caption | undefined {
  const frame = drawnFrame(input);
  const toggles = input.matches(TOGGLE);
  const own = elementBox(area(elementBox(frame)) > 4 ? frame : visiblePart(input));
  const toolbar = findToolbar(input, own);
  const box = toolbar ? boundingBox([own, elementBox(toolbar)]) : own;
  const line = selfAndAncestors(frame).slice(1, MAX_LEVELS);
  const end = line.findIndex((each) => each.matches(BOUNDARY));
  const levels = end < 0 ? line : line.slice(0, end + 1);
  const scope = levels.at(-1);
  if (!scope) return undefined;
  const reach = { x: -1e6, y: box.y - 90, width: 2e6, height: box.height + 120 };
  const isNear = (each: Element): boolean => area(intersection(elementBox(each), reach)) > 0;
  const others = [...scope.querySelectorAll(INPUT)].filter(
    (each) =>
      !frame.contains(each) &&
      !toolbar?.contains(each) &&
      !each.contains(input) &&
      isNear(each) &&
      isShownInput(each),
  );
  const frames = others.map(drawnFrame).filter((each) => !each.contains(input));
  // What is wrapped up with another input is that one's label, hint or unit.
  const isOfOther = (each: Element): boolean =>
    !containsDeep(each, input) && (frames.includes(each) || !!each.querySelector(SHOWN_INPUT));
  const pieces = readPieces(
    scope,
    (each) =>
      !each.matches("br") && (!isNear(each) || each.matches(INPUT) || each === toolbar || isOfOther(each)),
  ).filter((piece) => !isTaken(piece, input));
  const floating = pieces.find(
    (piece) => piece.mark === "label" && area(intersection(piece.box, box)) > 0.3 * area(piece.box),
  );
  if (floating && !toggles) return { ...floating, distance: 0, loose: false };
  const isAbove = (text: Piece["box"]): boolean => text.y + text.height <= box.y + 8;
  // A sidebar's entry may stand on the line of a field at the far side of the page.
  const isInOtherColumn = ({ holder, box: text }: Piece): boolean => {
    const column = selfAndAncestors(holder).findLast((each) => !containsDeep(each, input));
    const gap = Math.max(box.x - text.x - text.width, text.x - box.x - box.width);
    return gap > MAX_COLUMN_GAP && !!column && elementBox(column).height > box.height + 200;
  };
  const texts = pieces
    .filter((piece) => !containsDeep(frame, piece.holder) && !isInOtherColumn(piece))
    .map((piece) => ({ ...piece, distance: levels.findIndex((each) => containsDeep(each, piece.holder)) }))
    // A large heading over several inputs names their section.
    .filter(
      (piece) =>
        !piece.holder.closest("h2, h3") ||
        !isAbove(piece.box) ||
        inputsIn(levels[piece.distance] ?? scope).length <= 1,
    );
  const rightToLeft = getComputedStyle(input).direction === "rtl";
  const found = chooseCaption({ box, toggles, texts, otherFields: frames.map(elementBox), rightToLeft });
  if (!found) return undefined;
  const holdsMore = elementBox(levels[found.distance] ?? scope).height > box.height + 100;
  const isTitle = texts.some((each) => each === found && hasClass(each.holder, /(^|[\s_-])title(\s|$)/i));
  return {
    ...found,
    mark: found.mark ?? (isTitle ? "heading" : undefined),
    loose:
      isAbove(found.box) &&
      found.mark !== "label" &&
      !/[:：]$/.test(found.text) &&
      (holdsMore || found.mark === "heading"),
  };
}

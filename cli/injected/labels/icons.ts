import { area, boundingBox, centre, intersection, padBox } from "../../record/boxes.js";
import type { Box } from "../../report/problem.js";
import { clipped, elementBox } from "../dom/geometry.js";
import { elementsAt } from "../dom/hit.js";
import { cleanSpaces } from "../dom/text.js";
import { descendants, queryAll, selfAndAncestors } from "../dom/tree.js";
import { checkVisibility, hiddenReason, openModal } from "../dom/visibility.js";
import { FIELD, shownValue } from "./naming.js";
import { hasClass, isIconFont, readPieces } from "./pieces.js";
import { isCount } from "./rules/names.js";
import { holdsRedacted, isInsideRedacted } from "./secret-text.js";

const LARGEST_ICON = 48;

function withoutPadding(element: Element): Box {
  const { x, y, width, height } = elementBox(element);
  const style = getComputedStyle(element);
  const [top = 0, right = 0, bottom = 0, left = 0] = [
    style.paddingTop,
    style.paddingRight,
    style.paddingBottom,
    style.paddingLeft,
  ].map(Number.parseFloat);
  const inner = { x: x + left, y: y + top, width: width - left - right, height: height - top - bottom };
  return Math.min(inner.width, inner.height) >= 8 ? inner : elementBox(element);
}

function drawsGlyph(element: Element): boolean {
  if (element.matches("svg, img, [type=image]") || (isIconFont(element) && element.textContent?.trim()))
    return true;
  return [null, "::before", "::after"].some((pseudo) => {
    const { content, backgroundImage, maskImage } = getComputedStyle(element, pseudo);
    if (pseudo && /^(none|normal)$/.test(content)) return false;
    return /url\(/.test(backgroundImage + maskImage) || (!!pseudo && /^".{1,2}"/.test(content));
  });
}

/** A photograph, an avatar or a drawn code is the user's data. The reader's differs, and it may be private. */
function showsData(element: Element): boolean {
  if (element.matches("canvas, video, iframe, text") || hasClass(element, /avatar|qr-?code/i)) return true;
  if (!(element instanceof HTMLImageElement)) return false;
  const isRound = getComputedStyle(element).borderTopLeftRadius !== "0px";
  return isRound || (!/\.svg|image\/svg/.test(element.currentSrc) && element.naturalWidth > 2 * LARGEST_ICON);
}

/** Words, whether the page's or a field's, may turn out to be a secret. */
function touchesText(box: Box): boolean {
  const overlaps = (other: Box): boolean => area(intersection(other, box)) > 0;
  const isElsewhere = (each: Element): boolean =>
    getComputedStyle(each).overflow !== "visible" && !overlaps(elementBox(each));
  const under = elementsAt(centre(box)).slice(0, 6);
  const texts = under.flatMap((each) =>
    readPieces(each, (inner) => isElsewhere(inner) || !overlaps(padBox(elementBox(inner), 200))),
  );
  if (
    under.some(
      (each) =>
        each.matches("canvas, video, iframe") ||
        isInsideRedacted(each) ||
        (showsData(each) && each.matches("img")),
    )
  )
    return true;
  if (
    texts.some(
      (piece) =>
        /[\p{L}\p{N}]/u.test(piece.text) &&
        overlaps(piece.box) &&
        !(piece.mark === "badge" && isCount(piece.text)),
    )
  )
    return true;
  return queryAll(FIELD).some((field) => overlaps(withoutPadding(field)) && !!shownValue(field));
}

/** Where the icon of a control without words is in its frame, if all of it shows and nothing else does. */
export function findIconBox(control: Element): Box | undefined {
  const parts = [control, ...descendants(control)].filter((each) => !hiddenReason(each));
  if (isInsideRedacted(control) || holdsRedacted(control)) return undefined;
  if (parts.some(showsData) || selfAndAncestors(control).slice(0, 3).some(showsData)) return undefined;
  const symbols = readPieces(control).filter(({ text }) => !/[\p{L}\p{N}]/u.test(text));
  const boxes = [...parts.filter(drawsGlyph).map(withoutPadding), ...symbols.map(({ box }) => box)];
  // Bars or dots that CSS draws, and shapes inside a larger drawing, have no glyph of their own.
  const isDrawn = parts.length > 1 || control instanceof SVGElement;
  const glyph = boxes.length > 0 ? boundingBox(boxes) : isDrawn ? elementBox(control) : undefined;
  if (!glyph || Math.max(glyph.width, glyph.height) > LARGEST_ICON || Math.min(glyph.width, glyph.height) < 3)
    return undefined;
  const sides = Math.max(2, (glyph.height - glyph.width) / 2);
  const box = intersection(
    { ...padBox(glyph, 2), x: glyph.x - sides, width: glyph.width + 2 * sides },
    boundingBox([elementBox(control), glyph]),
  );
  const { clear } = checkVisibility(control, { modal: openModal(), thorough: true });
  const whole = area(clipped(control, box).shown) > 0.98 * area(box);
  return clear === 1 && whole && !touchesText(box) ? box : undefined;
}

/** Equal for controls that draw the same icon. */
export function iconSignature(control: Element): string {
  const marks = descendants(control)
    .slice(0, 12)
    .map(
      (each) =>
        ["d", "href", "xlink:href", "src"].map((name) => each.getAttribute(name)).find(Boolean) ??
        (each.matches("i") ? each.className : ""),
    );
  return (
    marks.join("") +
      (isIconFont(control.firstElementChild ?? control) ? cleanSpaces(control.textContent) : "") ||
    (control.getAttribute("class") ?? "")
  );
}

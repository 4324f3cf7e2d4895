import { area, boundingBox } from "../../record/boxes.js";
import { clipped, elementBox, textBoxes } from "../dom/geometry.js";
import { cachedRead } from "../dom/read-cache.js";
import { parseColour } from "../dom/styles.js";
import { BUTTON_INPUT, breaksLine, cleanSpaces, visibleText } from "../dom/text.js";
import { isDrawn, renderedChildren, renderedParent, selfAndAncestors } from "../dom/tree.js";
import { effectiveOpacity, hiddenReason } from "../dom/visibility.js";
import { HEADING, isControl } from "./naming.js";
import { isCount, type TextPiece } from "./rules/names.js";
import { isInsideRedacted, protectSecrets, redactedText, secretSpans } from "./secret-text.js";

export interface Piece extends TextPiece {
  /** The element around its first text. */
  holder: Element;
}

interface Run extends Piece {
  /** The nearest element that does not flow in a line of text. */
  block: Element;
}

/** A name is among the first texts of an element, however many it holds. */
const MAX_RUNS = 200;
const NOT_TEXT =
  "select, textarea, iframe, canvas, [role=tooltip], [contenteditable]:not([contenteditable=false])";

export function hasClass(element: Element, pattern: RegExp): boolean {
  return pattern.test(element.getAttribute("class") ?? "");
}

export function hasBackground(element: Element): boolean {
  return (parseColour(getComputedStyle(element).backgroundColor)[3] ?? 0) > 0.03;
}

function isMuted(holder: Element): boolean {
  const { color } = getComputedStyle(holder);
  const [red = 0, green = 0, blue = 0, alpha = 1] = parseColour(color);
  const isGrey = color.startsWith("rgb") && Math.max(red, green, blue) - Math.min(red, green, blue) < 48;
  return alpha * effectiveOpacity(holder) < 0.72 || (isGrey && green >= 85 && green <= 185);
}

/** An icon font draws a word such as `delete` as one glyph. */
export function isIconFont(element: Element): boolean {
  const [family = ""] = getComputedStyle(element).fontFamily.split(",");
  return /icon|awesome|material symbols/i.test(family) || hasClass(element, /material-(icons|symbols)/);
}

/** Text for screen readers is clipped to a pixel, moved off the page, or has no size or colour. */
function isReadable(holder: Element, box: TextPiece["box"]): boolean {
  const { width, height } = elementBox(holder);
  const { color, backgroundClip } = getComputedStyle(holder);
  if (hiddenReason(holder) || area(box) <= 2 || width <= 1 || height <= 1) return false;
  return (parseColour(color)[3] !== 0 || backgroundClip === "text") && clipped(holder, box).reachable;
}

/** Judged by the elements that hold this text and no other. */
function classifyText(holder: Element, text: string, root: Element): TextPiece["mark"] {
  const around = selfAndAncestors(holder).slice(0, 4);
  const own = around.filter((each) => !each.contains(root) && cleanSpaces(each.textContent) === text);
  if (around.some((each) => each.matches("kbd") && each !== root)) return "key";
  if (own.some((each) => hasClass(each, /shortcut|hotkey|keybind/i))) return "key";
  if (around.some((each) => each.matches(HEADING)) && !own.some(isBadge)) return "heading";
  if (own.some((each) => each.matches("label, legend, dt, th"))) return "label";
  if (own.some(isBadge)) return "badge";
  return around.slice(0, 2).some((each) => each.matches("label, legend")) ? "label" : undefined;
}

function isBadge(element: Element): boolean {
  if (element.matches("mark, code, a, button") || elementBox(element).height > 48) return false;
  const isRounded = Number.parseFloat(getComputedStyle(element).borderTopLeftRadius) > 0;
  const drawn = isRounded && (hasBackground(element) || getComputedStyle(element).borderTopStyle !== "none");
  return drawn || element.matches("sup") || hasClass(element, /badge|\bcount|-count|pill|avatar/i);
}

const containingBlock = cachedRead((element: Element): Element => {
  const parent = renderedParent(element);
  return parent && !breaksLine(element, getComputedStyle(element)) ? containingBlock(parent) : element;
});

function toRun(text: string, holder: Element, box: TextPiece["box"], root: Element): Run {
  const style = getComputedStyle(holder);
  return {
    text,
    box,
    holder,
    block: containingBlock(holder),
    fontSize: Number.parseFloat(style.fontSize),
    bold: Number(style.fontWeight) >= 500,
    muted: isMuted(holder),
    mark: classifyText(holder, cleanSpaces(text), root),
  };
}

/** A run of `undefined` stands for something that parts two texts, such as a field. */
function collect(
  element: Element,
  root: Element,
  skip: (element: Element) => boolean,
  runs: (Run | undefined)[],
): void {
  const standIn = redactedText(element);
  if (standIn !== undefined) {
    if (standIn && !hiddenReason(element) && visibleText(element))
      runs.push(toRun(` ${standIn} `, element, elementBox(element), root));
    return;
  }
  if (element.matches(BUTTON_INPUT) && !hiddenReason(element))
    runs.push(toRun((element as HTMLInputElement).value, element, elementBox(element), root));
  const folded = element.matches("details:not([open])");
  for (const child of renderedChildren(element)) {
    if (runs.length > MAX_RUNS) return;
    if (folded && child.nodeName !== "SUMMARY") continue;
    if (child instanceof Text) {
      const last = runs.at(-1);
      const box = cleanSpaces(child.data) ? boundingBox(textBoxes(child)) : undefined;
      if (!box && last && /\s/.test(child.data)) last.text += " ";
      if (box && !isIconFont(element) && isReadable(element, box))
        runs.push(toRun(child.data, element, box, root));
    } else if (isDrawn(child) && getComputedStyle(child).display !== "none") {
      const last = runs.at(-1);
      if (child.matches("br") && last) last.text += "\n";
      if (skip(child) || child.matches(`${NOT_TEXT}, input:not(${BUTTON_INPUT})`)) runs.push(undefined);
      else collect(child, root, skip, runs);
    }
  }
}

/** Whether a reader takes `next` for more of the same text: a bold or linked word is, a grey hint or a badge is not. */
function continues(last: Run, next: Run, isFirst: boolean): boolean {
  const apart = (run: Run): boolean => run.mark === "badge" || run.mark === "key";
  if (apart(last) || apart(next) || Math.abs(last.fontSize - next.fontSize) > 0.5) return false;
  const sameLine = next.box.y < last.box.y + last.box.height - 2;
  const gap = Math.max(next.box.x - last.box.x - last.box.width, last.box.x - next.box.x - next.box.width);
  if (sameLine && gap > 0.6 * next.fontSize) return false;
  const sameStyle = last.bold === next.bold && last.muted === next.muted;
  const isOwnElement = last.holder !== next.holder && !next.holder.contains(last.holder);
  if (isOwnElement && isCount(cleanSpaces(next.text)) && !next.holder.matches("b, strong, mark"))
    return false;
  if (last.block !== next.block) return sameLine && sameStyle && !next.block.matches("td, th, [role$=cell]");
  if (!sameLine) return sameStyle && !(/\n\s*$/.test(last.text) && cleanSpaces(next.text).length > 20);
  const spaced = /\s$/.test(last.text) || /^\s/.test(next.text) || gap > 2;
  const isValue = /[:：]\s*$/.test(last.text) && last.holder !== next.holder;
  const isDescription =
    isFirst && last.bold && !next.bold && /^[-–—:]|( \S+){3}/.test(cleanSpaces(next.text));
  return !isValue && !(spaced && (isDescription || (next.muted && !last.muted)));
}

/** The texts that a reader sees in an element, in order, without what `skip` leaves out. */
export function readPieces(root: Element, skip: (element: Element) => boolean = () => false): Piece[] {
  const runs: (Run | undefined)[] = [];
  // Of what is redacted, only the names of controls are not data.
  if (redactedText(root) !== undefined || !isInsideRedacted(root) || isControl(root))
    collect(root, root, skip, runs);
  const pieces: Run[] = [];
  for (const [index, run] of runs.entries()) {
    const [before, piece] = [runs[index - 1], pieces.at(-1)];
    if (!run) continue;
    if (before && piece && continues(before, run, index === 1)) {
      const touches = Math.abs(run.box.x - before.box.x - before.box.width) < 2;
      piece.text += (before.block === run.block || touches ? "" : " ") + run.text;
      piece.box = boundingBox([piece.box, run.box]);
    } else pieces.push({ ...run });
  }
  return withSecretsWhole(
    pieces.map(({ block: _block, ...piece }) => ({ ...piece, text: cleanSpaces(piece.text) })),
  )
    .map((piece) => ({ ...piece, text: protectSecrets(piece.text) }))
    .filter(({ text }) => text);
}

/** Joins the pieces that share a secret, such as the groups of a licence key. */
function withSecretsWhole(pieces: Piece[]): Piece[] {
  const whole = pieces.map(({ text }) => text).join(" ");
  const spans = secretSpans(whole);
  const joined: Piece[] = [];
  let start = 0;
  for (const piece of pieces) {
    const last = joined.at(-1);
    if (last && spans.some((span) => span.start < start - 1 && span.end > start))
      last.text += ` ${piece.text}`;
    else joined.push(piece);
    start += piece.text.length + 1;
  }
  return joined;
}

import { area, intersection } from "../../record/boxes.js";
import type { ControlKind } from "../../record/description.js";
import { boxOf } from "../dom/geometry.js";
import { tidy } from "../dom/text.js";
import { closest, containsDeep, selfAndAncestors } from "../dom/tree.js";
import { EDITOR, hiddenReason, visiblePart } from "../dom/visibility.js";
import type { FoundName } from "./control-name.js";
import { INPUT, inputsIn, isShownInput, TOGGLE } from "./kinds.js";
import { accessibleName, DIALOG, hasControlRole } from "./naming.js";
import { hasBackground, hasClass, type Piece, readPieces } from "./pieces.js";
import { chooseCaption, type NearbyText } from "./rules/captions.js";
import {
  canNameSwitch,
  chooseName,
  cleanName,
  isSearchPrompt,
  isStateWord,
  nameInHiddenText,
  nameInPlaceholder,
} from "./rules/names.js";
import { protectSecrets } from "./secret-text.js";
import { columnHeaders, columnName, TABLE_ROW } from "./tables.js";

const MAX_LEVELS = 12;
const SHOWN_INPUT = `:is(${INPUT}):not([hidden], [aria-hidden=true])`;
const BOUNDARY = `${DIALOG}, form, fieldset, li, tr, [role=row], main, nav, body`;

/** The elements that `aria-labelledby` names. */
export function labellingElements(element: Element): Element[] {
  const root = element.getRootNode() as Document | ShadowRoot;
  const ids = (element.getAttribute("aria-labelledby") ?? "").split(/\s+/);
  return ids.flatMap((id) => root.getElementById?.(id) ?? []);
}

/** The box that is drawn around an input. Text inside it is the value, a placeholder or a unit. */
export function drawnFrame(input: Element): Element {
  const shown = visiblePart(input);
  const editor = closest(input, EDITOR);
  if (editor || input.matches(TOGGLE)) return editor ?? (shown.matches("label") ? input : shown);
  const isFramed = (each: Element): boolean => {
    const { borderBottomStyle, borderBottomWidth, boxShadow } = getComputedStyle(each);
    return (
      (borderBottomStyle !== "none" && borderBottomWidth !== "0px") ||
      boxShadow !== "none" ||
      hasBackground(each) ||
      // Material Design draws the outline with a notch for the label.
      each.lastElementChild?.matches("fieldset[aria-hidden=true]") === true
    );
  };
  const tallest = Math.max(64, boxOf(shown).height + 24);
  const near = selfAndAncestors(shown).slice(0, 6);
  // What takes the keys of a slider is its thumb, and the reader sees its track.
  if (input.matches("[role=slider], [type=range]"))
    return near.find((each) => boxOf(each).width > 64 && boxOf(each).height <= tallest) ?? shown;
  return (
    near.find((each) => !each.matches(BOUNDARY) && boxOf(each).height <= tallest && isFramed(each)) ?? shown
  );
}

/** What the labels that are tied to an input say, and what a toggle says itself. */
function tiedNames(input: Element): string[] {
  const frame = drawnFrame(input);
  const toggles = input.matches(TOGGLE);
  const isValue = (each: Element): boolean =>
    each.matches(`${INPUT}, [role=listbox], output`) ||
    (!toggles && (each === frame || each.matches("a[href], button")));
  const pointed = labellingElements(input).filter(
    (label) => toggles || label.matches("label") || !containsDeep(frame, label),
  );
  const labels = [...pointed, ...((input as HTMLInputElement).labels ?? []), ...(toggles ? [input] : [])];
  return labels.map((label) => chooseName(readPieces(label, isValue))).filter(Boolean);
}

/** Whether a text is another control's, or names the whole screen. */
function isTaken({ holder }: Piece, input: Element): boolean {
  const label = closest(holder, "label") as HTMLLabelElement | undefined;
  if (label?.control && label.control !== input && !hiddenReason(visiblePart(label.control))) return true;
  return selfAndAncestors(holder)
    .slice(0, 5)
    .some((each) => !containsDeep(each, input) && (each.matches("h1, [role=alert]") || hasControlRole(each)));
}

interface Caption extends NearbyText {
  /** It only stands above the input, in an element that holds much else. */
  loose: boolean;
}

function findCaption(input: Element): Caption | undefined {
  const frame = drawnFrame(input);
  const toggles = input.matches(TOGGLE);
  const box = boxOf(area(boxOf(frame)) > 4 ? frame : visiblePart(input));
  const line = selfAndAncestors(frame).slice(1, MAX_LEVELS);
  const end = line.findIndex((each) => each.matches(BOUNDARY));
  const levels = end < 0 ? line : line.slice(0, end + 1);
  const scope = levels.at(-1);
  if (!scope) return undefined;
  const reach = { x: -1e6, y: box.y - 90, width: 2e6, height: box.height + 120 };
  const isNear = (each: Element): boolean => area(intersection(boxOf(each), reach)) > 0;
  const others = [...scope.querySelectorAll(INPUT)].filter(
    (each) => !frame.contains(each) && !each.contains(input) && isNear(each) && isShownInput(each),
  );
  const frames = others.map(drawnFrame).filter((each) => !each.contains(input));
  // What is wrapped up with another input is that one's label, hint or unit.
  const isOfOther = (each: Element): boolean =>
    !containsDeep(each, input) && (frames.includes(each) || !!each.querySelector(SHOWN_INPUT));
  const pieces = readPieces(
    scope,
    (each) => !each.matches("br") && (!isNear(each) || each.matches(INPUT) || isOfOther(each)),
  ).filter((piece) => !isTaken(piece, input));
  const floating = pieces.find(
    (piece) => piece.mark === "label" && area(intersection(piece.box, box)) > 0.3 * area(piece.box),
  );
  if (floating && !toggles) return { ...floating, distance: 0, loose: false };
  const isAbove = (text: Piece["box"]): boolean => text.y + text.height <= box.y + 8;
  const texts = pieces
    .filter(({ holder }) => !containsDeep(frame, holder))
    .map((piece) => ({ ...piece, distance: levels.findIndex((each) => containsDeep(each, piece.holder)) }))
    // A large heading over several inputs names their section.
    .filter(
      (piece) =>
        !piece.holder.closest("h2, h3") ||
        !isAbove(piece.box) ||
        inputsIn(levels[piece.distance] ?? scope).length <= 1,
    );
  const rightToLeft = getComputedStyle(input).direction === "rtl";
  const found = chooseCaption({ box, toggles, texts, otherFields: frames.map(boxOf), rightToLeft });
  if (!found) return undefined;
  const holdsMore = boxOf(levels[found.distance] ?? scope).height > box.height + 100;
  return {
    ...found,
    loose:
      isAbove(found.box) &&
      found.mark !== "label" &&
      !/[:：]$/.test(found.text) &&
      (holdsMore || found.mark === "heading"),
  };
}

/** The words in a list that has no value yet are its name when its accessible name begins with them. */
function nameOnList(input: Element): string {
  const text = chooseName(readPieces(input, (each) => each.matches("[role=listbox]")));
  const label = tidy(input.getAttribute("aria-label"));
  const [name = "", value] = text.split(/[:：]\s*/);
  return name && (value !== undefined || label.startsWith(name)) ? name : "";
}

function placeholderText(input: Element): string {
  const drawn = drawnFrame(input).querySelector(
    "[class*=placeholder i]:not([class*=selected-item]), .is-transparent",
  );
  const written = input.getAttribute("placeholder") ?? input.getAttribute("aria-placeholder");
  return protectSecrets(
    tidy(written || (input.matches("button[data-placeholder]") ? input.textContent : drawn?.textContent)),
  );
}

/** A name that the input carries itself, where nothing around it gives one. */
function ownName(input: Element, kind: ControlKind): FoundName | undefined {
  const shown = kind === "list" ? nameOnList(input) : "";
  if (shown) return { name: shown, source: "text" };
  const spoken = protectSecrets(accessibleName(input));
  const placeholder = nameInPlaceholder(placeholderText(input), spoken);
  if (placeholder) return { name: placeholder, source: "placeholder" };
  const title = nameInHiddenText(protectSecrets(tidy(input.getAttribute("title"))));
  if (title) return { name: title, source: "tooltip" };
  // An editor's accessible name is its library's advice to screen readers.
  const hidden = kind === "editor" || spoken === placeholderText(input) ? "" : nameInHiddenText(spoken);
  return hidden && !isStateWord(hidden) ? { name: hidden, source: "hidden" } : undefined;
}

/** The name of a control that holds a value. What it shows itself is that value. */
export function fieldName(input: Element, kind: ControlKind): FoundName | undefined {
  const names = tiedNames(input);
  const isName = (name: string): boolean =>
    !isStateWord(name) || !/switch|checkbox/.test(kind) || (kind === "checkbox" && canNameSwitch(name));
  // The words inside a switch are its state, whatever they say.
  const inside = kind === "switch" && boxOf(input).width < 100 ? chooseName(readPieces(input)) : "";
  const tied = names.find((name) => isName(name) && name !== inside);
  if (tied) return { name: tied, source: "text" };
  const row = closest(input, TABLE_ROW);
  const caption = findCaption(input);
  const isInCell =
    !!row && !!caption && caption.distance < selfAndAncestors(drawnFrame(input)).indexOf(row) - 1;
  const column = isInCell ? "" : columnName(input);
  if (column) return { name: column, source: "caption" };
  // The texts of a row of data say which row it is, and the checkbox that selects it has no name.
  if (row && !isInCell && /checkbox|radio/.test(kind) && columnHeaders(row).length > 0) return undefined;
  const own = ownName(input, kind);
  const isVisible = own?.source === "text" || own?.source === "placeholder";
  // A checkbox that says "Yes" answers its caption.
  const answers = kind === "checkbox" && names.length > 0 && !/^(on|off)$/i.test(names[0] ?? "");
  if (
    caption &&
    !answers &&
    !(isVisible && (caption.loose || (isSearchPrompt(own.name) && caption.mark !== "label")))
  )
    return {
      name: cleanName(caption.text),
      source: caption.loose && caption.mark !== "heading" ? "guess" : "caption",
    };
  const state = names.find((name) => answers || canNameSwitch(name));
  return state ? { name: state, source: "text" } : own;
}

/**
 * The name of a list that is built as a button or a plain element, and shows its value as its text. Unless the step
 * chooses from it, only a label says that it is one.
 */
export function pickerName(control: Element, chooses: boolean): FoundName | undefined {
  const [tied] =
    control.matches("button") && (control as HTMLButtonElement).labels.length > 0 ? tiedNames(control) : [];
  if (tied) return { name: tied, source: "text" };
  if (!chooses && !control.matches("[aria-haspopup]") && !hasClass(control, /dropdown|select(?!ed)|picker/i))
    return undefined;
  const caption = findCaption(control);
  const isLabel = caption?.mark === "label" || /[:：]$/.test(caption?.text ?? "");
  if (!caption || (chooses ? caption.loose && caption.mark !== "heading" : !isLabel)) return undefined;
  return { name: cleanName(caption.text), source: "caption" };
}

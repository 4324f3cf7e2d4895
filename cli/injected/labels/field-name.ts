import type { ControlKind } from "../../record/description.js";
import { elementBox } from "../dom/geometry.js";
import { cleanSpaces } from "../dom/text.js";
import { closest, containsDeep, selfAndAncestors, tiedLabels } from "../dom/tree.js";
import type { FoundName } from "./control-name.js";
import { drawnFrame } from "./field-frame.js";
import { findCaption, isMistied } from "./find-caption.js";
import { INPUT, TOGGLE } from "./kinds.js";
import { accessibleName } from "./naming.js";
import { hasClass, readPieces } from "./pieces.js";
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
import { columnHeaders, columnName, isHeaderRow, TABLE_ROW } from "./tables.js";

/** The elements that `aria-labelledby` names. */
export function labellingElements(element: Element): Element[] {
  const root = element.getRootNode() as Document | ShadowRoot;
  const ids = (element.getAttribute("aria-labelledby") ?? "").split(/\s+/);
  return ids.flatMap((id) => root.getElementById?.(id) ?? []);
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
  const tied = tiedLabels(input).toSorted((a, b) => Number(isMistied(a)) - Number(isMistied(b)));
  const labels = [...pointed, ...tied, ...(toggles ? [input] : [])];
  return labels.map((label) => chooseName(readPieces(label, isValue))).filter(Boolean);
}

/** The words in a list that has no value yet are its name when its accessible name begins with them. */
function nameOnList(input: Element): string {
  const text = chooseName(readPieces(input, (each) => each.matches("[role=listbox]")));
  const label = cleanSpaces(input.getAttribute("aria-label"));
  const [name = "", value] = text.split(/[:：]\s*/);
  return name && (value !== undefined || label.startsWith(name)) ? name : "";
}

function placeholderText(input: Element): string {
  const drawn = drawnFrame(input).querySelector(
    "[class*=placeholder i]:not([class*=selected-item]), .is-transparent",
  );
  const written = input.getAttribute("placeholder") ?? input.getAttribute("aria-placeholder");
  return protectSecrets(
    cleanSpaces(
      written || (input.matches("button[data-placeholder]") ? input.textContent : drawn?.textContent),
    ),
  );
}

/** A name that the input carries itself, where nothing around it gives one. */
function ownName(input: Element, kind: ControlKind): FoundName | undefined {
  const shown = kind === "list" ? nameOnList(input) : "";
  if (shown) return { name: shown, source: "text" };
  const spoken = protectSecrets(accessibleName(input));
  const placeholder = nameInPlaceholder(placeholderText(input), spoken);
  if (placeholder) return { name: placeholder, source: "placeholder" };
  const title = nameInHiddenText(protectSecrets(cleanSpaces(input.getAttribute("title"))));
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
  const inside = kind === "switch" && elementBox(input).width < 100 ? chooseName(readPieces(input)) : "";
  const tied = names.find((name) => isName(name) && name !== inside);
  if (tied) return { name: tied, source: "text" };
  const row = closest(input, TABLE_ROW);
  const caption = findCaption(input);
  const isInCell =
    !!row && !!caption && caption.distance < selfAndAncestors(drawnFrame(input)).indexOf(row) - 1;
  const column = isInCell || (row && isHeaderRow(row)) ? "" : columnName(input);
  if (column) return { name: column, source: "caption" };
  // The texts of a row of data say which row it is, and the checkbox that selects it has no name.
  if (
    row &&
    !isInCell &&
    /checkbox|radio/.test(kind) &&
    (isHeaderRow(row) ? !input.matches("[aria-label], [title]") : columnHeaders(row).length > 0)
  )
    return undefined;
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
  const [tied] = control.matches("button") && tiedLabels(control).length > 0 ? tiedNames(control) : [];
  if (tied) return { name: tied, source: "text" };
  if (!chooses && !control.matches("[aria-haspopup]") && !hasClass(control, /dropdown|select(?!ed)|picker/i))
    return undefined;
  const caption = findCaption(control);
  const isLabel = caption?.mark === "label" || /[:：]$/.test(caption?.text ?? "");
  if (!caption || (chooses ? caption.loose && caption.mark !== "heading" : !isLabel)) return undefined;
  return { name: cleanName(caption.text), source: "caption" };
}

import type { NameSource } from "../../record/description.js";
import { elementBox } from "../dom/geometry.js";
import { cachedRead } from "../dom/read-cache.js";
import { cleanSpaces } from "../dom/text.js";
import { closest, containsDeep, selfAndAncestors } from "../dom/tree.js";
import { hiddenReason } from "../dom/visibility.js";
import { fieldName, labellingElements } from "./field-name.js";
import { controlKind, INPUT, MENU } from "./kinds.js";
import { accessibleName, DIALOG, hasControlRole, isControl } from "./naming.js";
import { type Piece, readPieces } from "./pieces.js";
import { chooseName, hasWords, mostProminent, nameCandidates, nameInHiddenText } from "./rules/names.js";
import { holdsRedacted, protectSecrets } from "./secret-text.js";

export interface FoundName {
  name: string;
  source: NameSource;
}

const TOOLTIP_ATTRIBUTES = [
  "title",
  "data-bs-original-title",
  "data-original-title",
  "data-bs-title",
  "data-tooltip",
  "data-tooltip-content",
  "data-tippy-content",
  "data-tip",
];

export function tooltipText(element: Element): string {
  const { width } = elementBox(element);
  const wrappers = selfAndAncestors(element)
    .slice(0, 3)
    .filter((each) => elementBox(each).width <= width + 32);
  const holders = [...wrappers, ...element.querySelectorAll(":scope > [title]")];
  const texts = holders.flatMap((each) =>
    TOOLTIP_ATTRIBUTES.map((name) => protectSecrets(cleanSpaces(each.getAttribute(name)))),
  );
  // An icon's title often names the drawing, as "play icon" does. It counts only where the control has no name.
  const isNamed = element.matches("[aria-label], [aria-labelledby]");
  const iconTitle = isNamed ? "" : element.querySelector(":scope > svg > title")?.textContent;
  return texts.find(Boolean) ?? protectSecrets(cleanSpaces(iconTitle));
}

/** The texts on a control, without the menu, branch or buttons that it holds. */
export function ownPieces(control: Element): Piece[] {
  const pieces = readPieces(control, (each) =>
    each.matches(`${MENU}, [role=group], [role=listbox], li ul, ${INPUT}, button`),
  );
  return pieces.length > 0 ? pieces : readPieces(control, (each) => each.matches(`${MENU}, ${INPUT}`));
}

/** What a dialog, card or panel is called: the text that labels it, or a first text that stands out. */
export function containerTitle(container: Element): string {
  const labelled = labellingElements(container).flatMap((label) =>
    readPieces(label, hasControlRole).slice(0, 3),
  );
  if (labelled.length > 0) return chooseName(labelled);
  const pieces = nameCandidates(
    readPieces(container, (each) => each.matches(`button, [role=button], ${INPUT}`)).slice(0, 8),
  );
  const [first, ...rest] = pieces;
  const title = pieces.slice(0, 2).find(({ mark }) => mark === "heading") ?? first;
  if (!title || !hasWords(title.text) || title.text.length > 80) return "";
  // The first entry of a layout's navigation is no title of the layout.
  const owner = closest(title.holder, "nav, aside, [role=menu], [role=tablist]");
  if (owner && !containsDeep(owner, container)) return "";
  // Nor is the first of a row of links, which is bold only while it is the current one.
  if (title.mark !== "heading" && closest(title.holder, "a")?.nextElementSibling?.matches("a")) return "";
  const isMarked =
    title.mark === "heading" ||
    !!title.holder.closest("legend, caption, summary, [class*=title i], [class*=header i]");
  const standsOut =
    title.mark !== "label" &&
    (title.bold || (rest.length > 0 && rest.every(({ fontSize }) => fontSize < title.fontSize)));
  return isMarked || standsOut ? chooseName([title]) : "";
}

export function dialogTitle(dialog: Element): string {
  const spoken = nameInHiddenText(protectSecrets(cleanSpaces(dialog.getAttribute("aria-label"))));
  return (containerTitle(dialog) || spoken).replace(/[?？]$/, "");
}

/** A file field is usually hidden, and the reader clicks the button or zone around it. */
function fileFieldName(input: Element): FoundName | undefined {
  const tied = fieldName(input, "field");
  if (tied?.source === "text" || (!hiddenReason(input) && elementBox(input).width > 8)) return tied;
  for (const around of selfAndAncestors(input).slice(1, 3)) {
    const buttons = around.querySelectorAll("button, [role=button]");
    if (buttons.length > 1 || around.matches("body, main, form")) break;
    const name = chooseName(readPieces(buttons[0] ?? around));
    if (name) return { name, source: "caption" };
  }
  return tied;
}

function spokenName(control: Element): FoundName | undefined {
  if (holdsRedacted(control)) return undefined;
  const tooltip = nameInHiddenText(tooltipText(control));
  if (hasWords(tooltip)) return { name: tooltip, source: "tooltip" };
  const inner = control.querySelector("[aria-label], img[alt]");
  const name = nameInHiddenText(
    protectSecrets(
      accessibleName(control) || cleanSpaces(inner?.getAttribute("aria-label") ?? inner?.getAttribute("alt")),
    ),
  );
  return hasWords(name) ? { name, source: "hidden" } : undefined;
}

/** The words that a reader sees as a control's name or, failing those, the words that the app has for it. */
export const readName = cachedRead((control: Element): FoundName | undefined => {
  if (control.matches("input[type=file]")) return fileFieldName(control);
  if (control.matches(`${INPUT}, [role=listbox]`) || controlKind(control) === "switch")
    return fieldName(control, controlKind(control));
  const pieces = ownPieces(control);
  const isRegion =
    !hasControlRole(control) &&
    (control.matches(DIALOG) || (elementBox(control).height > 160 && !isControl(control)));
  if (isRegion && pieces.length > 2) {
    const title = containerTitle(control);
    return title
      ? { name: title, source: "text" }
      : control.matches("[aria-label]")
        ? spokenName(control)
        : undefined;
  }
  const isRow = control.matches("tr, [role=row]");
  const name = chooseName(isRow ? nameCandidates(pieces).slice(0, 1) : pieces);
  if (!hasWords(name)) {
    // A number beside an icon is a count, while a number alone, such as a page's or a day's, is a name.
    const isCount = /^\d+\+?$/.test(name) && !!control.querySelector("svg, i, img");
    const isName = /[\p{L}\p{N}]/u.test(name) && !isCount && (/\d/.test(name) || !spokenName(control));
    return isName
      ? { name, source: "text" }
      : (spokenName(control) ?? (name && !isCount ? { name, source: "text" } : undefined));
  }
  const candidates = nameCandidates(pieces);
  const isGuess =
    !isRow && candidates.length > 2 && mostProminent(candidates.toReversed()) !== mostProminent(candidates);
  return { name, source: isGuess ? "guess" : "text" };
});

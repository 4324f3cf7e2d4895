import { elementBox } from "../dom/geometry.js";
import { cachedRead } from "../dom/read-cache.js";
import { cleanSpaces } from "../dom/text.js";
import { closest, containsDeep, selfAndAncestors } from "../dom/tree.js";
import { hiddenReason } from "../dom/visibility.js";
import { isCalendarDay } from "./calendars.js";
import { containerTitle, dialogTitle, ownPieces, readName } from "./control-name.js";
import { findAttachedField } from "./field-frame.js";
import { controlKind, INPUT, inputsIn, MENU, TOGGLE } from "./kinds.js";
import { DIALOG, HEADING, isPassword, shownValue } from "./naming.js";
import { type Piece, readPieces } from "./pieces.js";
import { findQuestion, GROUP, precedes } from "./questions.js";
import {
  chooseName,
  cleanName,
  hasWords,
  isBareAnswer,
  looksLikeData,
  mostProminent,
} from "./rules/names.js";
import type { Surrounding } from "./rules/places.js";
import { isInsideRedacted, protectSecrets } from "./secret-text.js";
import { columnHeaders, columnName, isHeaderRow, TABLE_ROW } from "./tables.js";

const LONGEST_NAME = 80;

/** Buttons and the labels of choices are the same in every row, so they name none. */
function isRepeatedControl(element: Element): boolean {
  const isChoice =
    element instanceof HTMLLabelElement && !!element.control?.matches(TOGGLE) && !closest(element, "li");
  return isChoice || element.matches(`button, ${INPUT}, ${MENU}`);
}

/** The texts that could name a row or a card, the likeliest first. */
function itemNames(item: Element, control: Element): string[] {
  const pieces = readPieces(
    item,
    (each) => each === control || (isRepeatedControl(each) && !containsDeep(each, control)),
  )
    .filter(
      ({ text, mark }) =>
        text.length <= LONGEST_NAME &&
        mark !== "badge" &&
        mark !== "key" &&
        !isBareAnswer(text.replace(/^\d{3,}$/, "id")),
    )
    .filter(({ holder }) => !closest(holder, "label")?.contains(control))
    .filter(({ text }) => text !== "[redacted]" && !text.includes("⟦secret"))
    .slice(0, 6);
  const isId = (piece: Piece): boolean => piece === pieces[0] && /^#?\d{3,}$/.test(piece.text);
  const worded = pieces.filter(
    (piece) => isId(piece) || (/\p{L}/u.test(piece.text) && !looksLikeData(piece.text)),
  );
  const header = worded.find(({ holder }) => holder.closest("th, [role=rowheader]"));
  const first = header ?? (item.matches(TABLE_ROW) ? worded[0] : mostProminent(worded));
  const typed = inputsIn(item).filter(
    (each) => each !== control && each.matches("input") && !isPassword(each) && !isInsideRedacted(each),
  );
  const values = typed
    .map((each) => protectSecrets(shownValue(each) ?? ""))
    .filter((value) => /[^0.,\s]/.test(value));
  // In a table, a date or a number may be all that tells the rows apart.
  const rest = item.matches(TABLE_ROW) ? pieces : worded;
  const texts = [first?.text ?? values.find(hasWords) ?? values[0], ...rest.map(({ text }) => text)];
  return [...new Set(texts.flatMap((text) => (text && /[\p{L}\p{N}]/u.test(text) ? cleanName(text) : [])))];
}

function hasSimilarSibling(element: Element): boolean {
  const isSimilar = (other: Element | null): boolean =>
    other?.localName === element.localName &&
    other.classList[0] === element.classList[0] &&
    other.firstElementChild?.localName === element.firstElementChild?.localName;
  return (
    element.matches("li, article, [role=listitem]") ||
    [element.previousElementSibling, element.nextElementSibling].some(isSimilar)
  );
}

function headingBefore(scope: Element, control: Element): string {
  const headings = [...scope.children].filter(
    (each) => each.matches(HEADING) && !each.matches("h1") && !hiddenReason(each),
  );
  const heading = headings.findLast((each) => precedes(each, control) && !each.contains(control));
  return heading ? chooseName(readPieces(heading)) : "";
}

function isTopBar(bar: Element): boolean {
  const { y, width } = elementBox(bar);
  return y < 80 && width > innerWidth / 2 && !closest(bar, `${DIALOG}, main, article`);
}

function describeRow(row: Element, control: Element): Surrounding {
  if (isHeaderRow(row)) return { kind: "headerRow", names: [""] };
  // A row of nothing but fields is named by what was typed in it, which only helps among other rows.
  const hasText = readPieces(row, isRepeatedControl).some(({ text }) => /[\p{L}\p{N}]/u.test(text));
  return { kind: "row", names: itemNames(row, control), needed: hasText && columnHeaders(row).length > 0 };
}

/** The title of the first of several sections is no title of the others. */
function opensWithOtherSection(around: Element, control: Element): boolean {
  const first = around.querySelector("section, fieldset, article");
  const text = cleanSpaces(first?.textContent);
  return !!text && !first?.contains(control) && cleanSpaces(around.textContent).startsWith(text);
}

function describeAncestor(around: Element, control: Element): Surrounding | undefined {
  const { width, height } = elementBox(around);
  if (around.matches(DIALOG)) return { kind: "dialog", names: [dialogTitle(around)] };
  if (around.matches(MENU)) return { kind: "menu", names: [""] };
  if (around.matches(TABLE_ROW)) return describeRow(around, control);
  if (around.matches("nav, aside, [role=navigation], [role=complementary]") && height > width)
    return { kind: "sidebar", names: [""] };
  if (around.matches("header, nav, [role=banner]") && isTopBar(around))
    return { kind: "header", names: [""] };
  const banner = closest(around, "header, [role=banner]");
  if (
    around.matches("td, th, [role=columnheader], thead, tbody, table, ul, ol, html, label") ||
    (banner && isTopBar(banner))
  )
    return undefined;
  const isItem =
    hasSimilarSibling(around) &&
    !around.matches(`section, form, ${GROUP}`) &&
    inputsIn(around).filter((each) => !each.matches(TOGGLE)).length <= 2;
  const heading = headingBefore(around, control);
  if (isItem && (height < 400 || around.matches("li, article"))) {
    const isRow = height < 100 && width > 4 * height;
    // The texts of a form's rows are the labels of its fields.
    const isFormRow =
      control.matches(INPUT) &&
      !control.matches(TOGGLE) &&
      !around.matches("li, article") &&
      isRow &&
      !!around.querySelector("label");
    const names = isFormRow ? [] : heading ? [heading] : itemNames(around, control);
    if (names.length > 0) return { kind: isRow ? "row" : isDrawnAsCard(around) ? "card" : "group", names };
  }
  if (heading) return { kind: around.matches("section") ? "section" : "group", names: [heading] };
  const isPage =
    around.matches("body, main") ||
    around.querySelector("h1, main, nav, aside") ||
    (height > innerHeight && !around.matches(`section, ${GROUP}`) && !around.querySelector(HEADING));
  const title = isPage || opensWithOtherSection(around, control) ? "" : containerTitle(around);
  const isOwnTitle = around.querySelectorAll(HEADING).length <= 1 || around.matches("section, fieldset");
  return title && isOwnTitle
    ? { kind: around.matches(GROUP) ? "group" : "section", names: [title] }
    : undefined;
}

function isDrawnAsCard(element: Element): boolean {
  return [element, element.childElementCount === 1 ? element.firstElementChild : null].some((each) => {
    const style = each && getComputedStyle(each);
    return (
      !!style &&
      (style.boxShadow !== "none" || style.borderLeftStyle !== "none" || style.borderTopLeftRadius !== "0px")
    );
  });
}

/** An icon at the end of a field is found by that field's name. */
function besideField(control: Element): Surrounding[] {
  if (
    control.matches(INPUT) ||
    closest(control, `${TABLE_ROW}, li`) ||
    ownPieces(control).some(({ text }) => hasWords(text))
  )
    return [];
  const field = findAttachedField(control);
  const name = field && readName(field)?.name;
  return name ? [{ kind: "beside", names: [name] }] : [];
}

/** Where no part of the screen tells two icons apart, the one text on the line of each may. */
function besideText(control: Element): Surrounding[] {
  const parent = control.parentElement;
  if (!parent || control.matches(INPUT) || elementBox(parent).height > 64) return [];
  const [piece, other] = readPieces(parent);
  const isName = piece && !other && !control.contains(piece.holder) && hasWords(piece.text);
  return isName && piece.text.length <= LONGEST_NAME
    ? [{ kind: "beside", names: [cleanName(piece.text)] }]
    : [];
}

/** The parts of the screen that hold a control, the nearest first. */
export const findSurroundings = cachedRead((control: Element): Surrounding[] => {
  const line = selfAndAncestors(control).slice(1, 24);
  const end = line.findIndex((each) => each.matches(DIALOG));
  const around = (end < 0 ? line : line.slice(0, end + 1)).flatMap(
    (each) => describeAncestor(each, control) ?? [],
  );
  if (isCalendarDay(control))
    return [{ kind: "calendar", names: [""] }, ...around.filter(({ kind }) => !/row/i.test(kind))];
  const inTable = !!closest(control, TABLE_ROW);
  const question = !inTable && /radio|checkbox/.test(controlKind(control)) ? findQuestion(control) : "";
  const column = columnName(control);
  const row = around.findIndex(({ kind }) => kind === "row");
  if (column) around.splice(row + 1, 0, { kind: "column", names: [column] });
  around.unshift(...besideField(control));
  around.push(...besideText(control));
  return question
    ? [{ kind: "group", names: [question] }, ...around.filter(({ names }) => names[0] !== question)]
    : around;
});

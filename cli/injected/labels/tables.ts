import { centre } from "../../record/boxes.js";
import { elementBox } from "../dom/geometry.js";
import { cachedRead } from "../dom/read-cache.js";
import { closest } from "../dom/tree.js";
import { INPUT } from "./kinds.js";
import { readPieces } from "./pieces.js";
import { chooseName } from "./rules/names.js";

export const TABLE_ROW = "tr, [role=row]";
const CELL = "td, th, [role=cell], [role=gridcell], [role=rowheader], [role=columnheader]";
const SPANNING = "[colspan]:not([colspan='1'])";

/** A row of column headers, or one of the filters and tools that stand with them. */
export function isHeaderRow(row: Element): boolean {
  return !!closest(row, "thead") || tableHeaders(row).some((header) => row.contains(header));
}

function tableHeaders(row: Element): Element[] {
  return headersOfTable(closest(row, "[role=grid], [role=treegrid], [role=table]") ?? closest(row, "table"));
}

/** Libraries put a fixed header in a table of its own. A cell that spans columns heads none of them. */
const headersOfTable = cachedRead((table: Element | undefined): Element[] => {
  const split = table?.parentElement?.closest("[class*=table]:has(table > thead):has(table > tbody)");
  const holder = table?.querySelector("th, [role=columnheader]") ? table : split;
  const first = holder?.querySelector("tr");
  const plain = first && !first.querySelector("td:not(:empty)") ? [...first.children] : [];
  const marked = [...(holder?.querySelectorAll(`thead > tr > :not(${SPANNING}), [role=columnheader]`) ?? [])];
  return marked.length > 0 ? marked : plain;
});

/** The headers over a row of data. */
export function columnHeaders(row: Element): Element[] {
  return isHeaderRow(row) ? [] : tableHeaders(row);
}

/** The header of the column that holds an element. It is found by position, which spans and hidden cells do not upset. */
export function columnName(element: Element): string {
  const [cell, row] = [closest(element, CELL), closest(element, TABLE_ROW)];
  if (!cell || !row || cell.matches(SPANNING)) return "";
  const { x } = centre(elementBox(cell));
  const names = tableHeaders(row)
    .filter((each) => elementBox(each).x <= x && x < elementBox(each).x + elementBox(each).width)
    .map((header) => (header.querySelector(INPUT) ? "" : chooseName(readPieces(header))));
  return names.findLast(Boolean) ?? "";
}

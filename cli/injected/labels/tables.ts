import { centre } from "../../record/boxes.js";
import { boxOf } from "../dom/geometry.js";
import { closest } from "../dom/tree.js";
import { INPUT } from "./kinds.js";
import { readPieces } from "./pieces.js";
import { chooseName } from "./rules/names.js";

export const TABLE_ROW = "tr, [role=row]";
const CELL = "td, th, [role=cell], [role=gridcell], [role=rowheader]";

/** The cells of the table's last header row. Libraries put a fixed header in a table of its own. */
export function columnHeaders(row: Element): Element[] {
  const table = closest(row, "[role=grid], [role=treegrid], [role=table]") ?? closest(row, "table");
  const split = table?.parentElement?.closest("[class*=table]:has(table > thead):has(table > tbody)");
  const holder = table?.querySelector("th, [role=columnheader]") ? table : split;
  const first = holder?.querySelector("tr");
  const plain = first && !first.querySelector("td:not(:empty)") ? [...first.children] : [];
  const marked = [...(holder?.querySelectorAll("thead > tr:last-child > *, [role=columnheader]") ?? [])];
  const headers = marked.length > 0 ? marked : plain;
  return headers.some((header) => row.contains(header)) ? [] : headers;
}

/** The header over an element in a table's cell. It is found by position, which spans and hidden cells do not upset. */
export function columnName(element: Element): string {
  const [cell, row] = [closest(element, CELL), closest(element, TABLE_ROW)];
  if (!cell || !row || cell.matches("[colspan]:not([colspan='1'])")) return "";
  const { x } = centre(boxOf(cell));
  const header = columnHeaders(row).findLast(
    (each) => boxOf(each).x <= x && x < boxOf(each).x + boxOf(each).width,
  );
  return header && !header.querySelector(INPUT) ? chooseName(readPieces(header)) : "";
}

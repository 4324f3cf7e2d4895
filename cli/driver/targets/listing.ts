import stringWidth from "string-width";
import type { Screen } from "../../record/record.js";
import type { ScreenElement } from "../../report/problem.js";
import { printable, writeTarget } from "../../report/text.js";
import type { PageTool } from "../webmcp/page-tools.js";
import { toScreenElement } from "./candidates.js";

const WIDEST_CELL = 40;

/** What `probe` gives. */
export interface Listing extends Pick<Screen, "url" | "title" | "dialog" | "width" | "height" | "testIds"> {
  /** Whether elements without a test id are listed too. */
  all: boolean;
  /** How many elements are left out: controls without a test id, unless `all`, and those counted in `offscreenOmitted`. */
  unlisted: number;
  /** How many elements out of the window are left out for their number. */
  offscreenOmitted?: number;
  /** With `picture`, each has the number that it bears there. */
  elements: (ScreenElement & { number?: number })[];
  /** The file that `--picture` wrote. */
  picture?: string;
  /** The page's WebMCP tools. */
  tools?: PageTool[];
}

export function toListing(screen: Screen, options: { all?: boolean } = {}): Listing {
  const { url, title, dialog, width, height, testIds, omitted = 0 } = screen;
  const all = !!options.all || testIds.visible === 0;
  const elements = screen.elements.filter(({ testid }) => all || testid !== undefined).map(toScreenElement);
  const unlisted = all
    ? 0
    : screen.elements.filter(({ testid, control }) => control && testid === undefined).length;
  return {
    url,
    title,
    dialog,
    width,
    height,
    testIds,
    all,
    unlisted: unlisted + omitted,
    offscreenOmitted: omitted || undefined,
    elements,
  };
}

function truncate(text: string): string {
  let kept = "";
  for (const letter of text.replace(/\s+/g, " ")) {
    if (stringWidth(kept + letter) >= WIDEST_CELL) return `${kept}…`;
    kept += letter;
  }
  return kept;
}

function toCells({ testid, target, role, label, value, states, box }: ScreenElement): string[] {
  const written = writeTarget(target);
  const byId = testid !== undefined && Object.keys(target).length === 1;
  const quoted = (text: string | undefined): string => (text ? JSON.stringify(truncate(text)) : "");
  const place = `${box.x},${box.y} ${box.width}×${box.height}`;
  return [
    testid ?? "-",
    role,
    quoted(label),
    value ? `= ${quoted(value)}` : "",
    states.join(" "),
    place,
    byId ? "" : written,
  ].map(printable);
}

function alignColumns(rows: string[][]): string[] {
  const widths = (rows[0] ?? []).map((_, column) =>
    Math.max(...rows.map((row) => stringWidth(row[column] ?? ""))),
  );
  const padded = (cell: string, column: number): string[] => {
    const width = widths[column] ?? 0;
    return width === 0 ? [] : [cell + " ".repeat(width - stringWidth(cell))];
  };
  return rows.map((row) => row.flatMap(padded).join("  ").trimEnd());
}

export function describeListing(listing: Listing): string[] {
  const { url, title, dialog, width, height, testIds, offscreenOmitted = 0, elements, tools = [] } = listing;
  const unlisted = listing.unlisted - offscreenOmitted;
  const rows = elements.map((element) => [
    String(element.number ?? ""),
    ...toCells(element).slice(testIds.visible === 0 ? 1 : 0),
  ]);
  return [
    printable(`Page     ${[title, url].filter(Boolean).join("  ")}`),
    ...(dialog === undefined ? [] : [printable(`Dialog   ${dialog || "(no title)"}`)]),
    `Window   ${width}×${height}`,
    `Test ids ${testIds.visible} visible of ${testIds.total}`,
    ...(listing.picture === undefined ? [] : [printable(`Picture  ${listing.picture}`)]),
    "",
    ...alignColumns(rows),
    ...(unlisted > 0 ? ["", `--all also lists the controls that have no test id: ${unlisted}.`] : []),
    ...(offscreenOmitted > 0
      ? [
          "",
          `${offscreenOmitted} more elements out of the window are not listed. To see them, scroll there or filter the list with --after.`,
        ]
      : []),
    ...(tools.length > 0 ? ["", "Tools for callTool:"] : []),
    ...alignColumns(
      tools.map(({ name, description }) => [name, description.replace(/\s+/g, " ")].map(printable)),
    ),
  ];
}

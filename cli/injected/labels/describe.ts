import type { ControlDescription, ControlKind } from "../../record/description.js";
import type { Box } from "../../report/problem.js";
import { withPointerEvents } from "../dom/hit.js";
import { cleanSpaces } from "../dom/text.js";
import { closest, containsDeep, idToElement } from "../dom/tree.js";
import { isReachable } from "../targets/chain.js";
import { currentDom } from "../targets/dom-snapshot.js";
import { isCalendarDay } from "./calendars.js";
import { type FoundName, ownPieces, readName, tooltipText } from "./control-name.js";
import { pickerName } from "./field-name.js";
import { findIconBox, iconSignature } from "./icons.js";
import { controlKind, findControl, INPUT, isOn } from "./kinds.js";
import { DIALOG, isControl } from "./naming.js";
import { hasWords, isBareAnswer, withoutPlaceName } from "./rules/names.js";
import { choosePlaces } from "./rules/places.js";
import { finishName, isInsideRedacted, protectSecrets } from "./secret-text.js";
import { findSurroundings } from "./surroundings.js";

const LONGEST_TOOLTIP = 400;
/** The nearest twins show which place tells them apart, and a table may have thousands. */
const MAX_TWINS = 12;
const MAX_COMPARED = 80;

/** Controls of one family could be taken for each other. The verb already tells a field from a button. */
const FAMILIES: Partial<Record<ControlKind, string>> = {
  field: "field",
  editor: "field",
  list: "field",
  slider: "field",
  checkbox: "toggle",
  radio: "toggle",
  switch: "toggle",
  tab: "tab",
  option: "option",
};

function isWordless(control: Element, found: FoundName | undefined): boolean {
  if (control.matches(INPUT) || controlKind(control) === "switch") return false;
  return (
    !found || found.source === "hidden" || found.source === "tooltip" || !/[\p{L}\p{N}]/u.test(found.name)
  );
}

/** The other controls that a reader could take for this one. */
function findTwins(control: Element, found: FoundName | undefined): Element[] {
  const dom = currentDom();
  const family = FAMILIES[controlKind(control)];
  const signature = isWordless(control, found) ? iconSignature(control) : undefined;
  const start = found?.name.split(" ")[0] ?? "";
  const href =
    control.matches("a[href]:not([href^='#'], [href^='javascript:'])") && control.getAttribute("href");
  const mayMatch = (other: Element): boolean => {
    if (control.matches(INPUT)) return other.matches(INPUT);
    if (signature !== undefined)
      return other.localName === control.localName && iconSignature(other) === signature;
    const text = other instanceof HTMLInputElement ? other.value : other.textContent;
    return !!text?.includes(start) && isControl(other) && (!href || other.getAttribute("href") !== href);
  };
  const at = dom.elements.indexOf(control);
  const candidates = dom.elements
    .flatMap((other, index) =>
      mayMatch(other) && !containsDeep(other, control) && !containsDeep(control, other)
        ? { other, distance: Math.abs(index - at) }
        : [],
    )
    .sort((a, b) => a.distance - b.distance);
  const twins: Element[] = [];
  for (const { other } of candidates.slice(0, MAX_COMPARED)) {
    if (twins.length === MAX_TWINS) break;
    if (FAMILIES[controlKind(other)] !== family || other.matches("[aria-hidden=true]")) continue;
    const visibility = dom.visibility(other);
    // The page behind a dialog still shows.
    if (!isReachable(visibility) && !(visibility.state === "covered" && !family && closest(control, DIALOG)))
      continue;
    const theirs = readName(other);
    if (signature === undefined ? theirs?.name === found?.name : isWordless(other, theirs)) twins.push(other);
  }
  return twins;
}

function findPlaces(
  control: Element,
  found: FoundName | undefined,
  twins: Element[],
): ReturnType<typeof choosePlaces> {
  const name = found?.name ?? "";
  const isToggle = FAMILIES[controlKind(control)] === "toggle";
  const isAnswer = isToggle && (name === "" || (found?.source === "text" && isBareAnswer(name)));
  const isDay = isCalendarDay(control);
  if (twins.length === 0 && !isAnswer && !isDay && !closest(control, "tr, [role=row]"))
    return { places: [], twins: 0 };
  // An entry of a menu or a list is found by the step that opened it, wherever that is drawn.
  const isEntry = !isDay && /menuItem|option/.test(controlKind(control));
  const own = findSurroundings(control)
    .filter(({ kind }) => !isEntry || /menu|sidebar|group|section/.test(kind))
    .filter(({ kind, names }) => name === "" || names[0] !== name || kind === "dialog")
    .map((around, index) => ({
      ...around,
      // A link or a cell that is the only one of its name is what names its row.
      needed:
        around.kind === "calendar" ||
        (isAnswer && index === 0 && /group|row|card/i.test(around.kind)) ||
        (around.needed && !/link|item/.test(controlKind(control))),
    }));
  return choosePlaces(own, twins.map(findSurroundings));
}

/** A description, and where to take the picture of its icon. */
export type PageDescription = ControlDescription & { iconBox?: Box };

export interface DescribeOptions {
  /** Adds what a sentence needs and a legend does not: places and an icon. */
  locating: boolean;
  /** The step chooses an option, so the element is a list whatever it is built of. */
  chooses: boolean;
}

/** What was left out of a name may be all that tells the control from its twins, as in "Room 12" and "Room 14". */
function wholeText(control: Element, twins: Element[]): string | undefined {
  const read = (each: Element): string =>
    ownPieces(each)
      .map(({ text }) => text)
      .join(" ");
  const text = control.matches(INPUT) ? "" : read(control);
  return text && text.length <= 80 && twins.every((twin) => read(twin) !== text) ? text : undefined;
}

/** A list without a name that is drawn as a button or a link is just that, to someone who only clicks it. */
function findClicked(element: Element): Element {
  const control = findControl(element);
  const isNameless = controlKind(control) === "list" && !readName(control);
  return (isNameless && control.querySelector(":scope > :is(button, a)")) || control;
}

function describeControl(element: Element, { locating, chooses }: DescribeOptions): PageDescription {
  const control = chooses ? findControl(element) : findClicked(element);
  const mayPick = /^(button|item|link)$/.test(controlKind(control)) && !control.matches(INPUT);
  const picker = mayPick ? pickerName(control, chooses) : undefined;
  const kind = picker ? "list" : controlKind(control);
  const own = picker ?? readName(control);
  const others = locating && !picker ? findTwins(control, own) : [];
  const located = locating ? findPlaces(control, own, others) : { places: [], twins: 0 };
  const whole = located.twins > 0 ? wholeText(control, others) : undefined;
  const { places, twins } = whole ? { places: [], twins: 0 } : located;
  // The text of a list is likely to be its value.
  const found = own && {
    name: whole ?? own.name,
    source: chooses && mayPick && !picker && own.source === "text" ? "guess" : own.source,
  };
  const isSpoken = found?.source === "hidden" || found?.source === "tooltip";
  const name = places.reduce(
    (rest, place) => (isSpoken ? withoutPlaceName(rest, place.name) : rest),
    found?.name ?? "",
  );
  const tooltip =
    tooltipText(element) || protectSecrets(cleanSpaces(closest(element, "[title]")?.getAttribute("title")));
  return {
    kind,
    name: finishName(name),
    source: found?.source,
    on: isOn(control, kind),
    places: places.map((place) => ({ ...place, name: finishName(place.name) })),
    twins: twins || undefined,
    tooltip:
      hasWords(tooltip) && !isInsideRedacted(element) ? finishName(tooltip, LONGEST_TOOLTIP) : undefined,
    iconBox: locating && isWordless(control, found) ? findIconBox(control) : undefined,
  };
}

/** Elements as a reader sees them. */
export function describeControls(ids: number[], options: DescribeOptions): PageDescription[] {
  return withPointerEvents(() => ids.map((id) => describeControl(idToElement(id), options)));
}

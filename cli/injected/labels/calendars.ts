import { centre } from "../../record/boxes.js";
import { elementBox } from "../dom/geometry.js";
import { cleanSpaces } from "../dom/text.js";
import { selfAndAncestors } from "../dom/tree.js";

const MAX_ELEMENTS = 600;

/** Whether this is the smallest element around the days 1 to 28, each under the day a week before it. */
function showsMonth(element: Element): boolean {
  const leaves = [...element.querySelectorAll("*")].filter((each) => each.childElementCount === 0);
  const texts = leaves.map((each) => cleanSpaces(each.textContent));
  const first = texts.indexOf("1");
  const days = Array.from({ length: 28 }, (_, day) => leaves[texts.indexOf(`${day + 1}`, first)]);
  const middles = days.flatMap((day) => (day ? centre(elementBox(day)).x : []));
  const isWithinPart = [...element.children].some((part) => days.every((day) => day && part.contains(day)));
  return (
    !isWithinPart &&
    middles.length === 28 &&
    new Set(middles.slice(0, 7).map((x) => Math.round(x / 8))).size === 7 &&
    middles.slice(7).every((x, day) => Math.abs(x - (middles[day] ?? 0)) < 12)
  );
}

export function isCalendarDay(control: Element): boolean {
  if (!/^\d\d?$/.test(cleanSpaces(control.textContent))) return false;
  return selfAndAncestors(control)
    .slice(1, 7)
    .some((each) => each.querySelectorAll("*").length <= MAX_ELEMENTS && showsMonth(each));
}

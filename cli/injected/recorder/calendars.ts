import { isFloating } from "../dom/geometry.js";
import { visibleText } from "../dom/text.js";
import { closest, containsDeep, queryAll, selfAndAncestors } from "../dom/tree.js";
import { SEGMENTED } from "../labels/kinds.js";
import { readText, textFieldAt } from "./field-text.js";
import { later } from "./page/events.js";
import { addStep, fieldId, lastStep, trailingSteps } from "./steps.js";
import { describe } from "./subject.js";

/** Time for a calendar to write the day into its field. */
const WRITING_TIME = 150;

/** One that sets a single day at once. One with times, a range or an OK button is worked click by click. */
function calendarAround(day: Element): Element | undefined {
  const popup = selfAndAncestors(day).findLast(
    (each, index) => index < 16 && isFloating(each) && !each.querySelector(`input, ${SEGMENTED}`),
  );
  if (
    !popup ||
    !/^\d\d?$/.test(visibleText(day)) ||
    !closest(day, "table, [role=grid], [class*=picker i], [class*=calendar i]")
  )
    return undefined;
  const confirms = [...popup.querySelectorAll("button")].some((each) =>
    /^(ok|apply|done)$/i.test(visibleText(each)),
  );
  return confirms || popup.querySelector("[class*=range i][class*=panel i], [class*=range-picker i]")
    ? undefined
    : popup;
}

/**
 * Call after the step for a click. Where it chose a day for a field that can be typed in, it and the clicks that led
 * to it become one `fill`, since next month the calendar opens at other days.
 */
export function watchCalendar(day: Element): void {
  const calendar = calendarAround(day);
  const key = lastStep()?.key;
  if (!calendar) return;
  const fields = queryAll(`input, ${SEGMENTED}`).filter(
    (each) => each.matches(SEGMENTED) || (textFieldAt(each) && !each.matches("[aria-hidden=true]")),
  );
  const before = fields.map(readText);
  // A calendar draws its buttons anew for each month.
  const inside = trailingSteps(
    ({ action, element }) =>
      action === "click" && !!element && (containsDeep(calendar, element) || !element.isConnected),
  );
  later(() => {
    const [field, other] = fields.filter((each, index) => readText(each) !== before[index]);
    if (!field || other || lastStep()?.key !== key || !/\d{4}/.test(readText(field))) return;
    const widget = selfAndAncestors(field)[2] ?? field;
    const opens = (element?: Element): boolean => !!element && containsDeep(widget, element);
    const clicks = trailingSteps(
      (step) => inside.includes(step) || (step.action === "click" && opens(step.element)),
    );
    const opener = clicks.findLastIndex((step) => !inside.includes(step));
    if (opener < 0) return;
    const details = { field: fieldId(field), replaces: clicks.slice(opener).map((step) => step.key) };
    addStep({ action: "fill", text: readText(field) }, { element: field, subject: describe(field) }, details);
  }, WRITING_TIME);
}

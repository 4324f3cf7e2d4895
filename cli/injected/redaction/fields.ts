import { FILLER } from "../../secrets/spans.js";
import { sleep } from "../clock/real.js";
import { withoutObserving } from "../dom/changes.js";
import { queryAll } from "../dom/tree.js";
import { FIELD, shownValue } from "../labels/naming.js";
import { settings } from "../settings.js";
import type { Paint } from "./paint.js";

const DOTS = 8;
/** The browser's validation bubble fades out in 133 ms. */
const BUBBLE_FADE = 350;

function showsDots(field: Element): field is HTMLInputElement {
  const security = getComputedStyle(field).getPropertyValue("-webkit-text-security");
  return field instanceof HTMLInputElement && field.value !== "" && /disc|circle|square/.test(security);
}

/**
 * Draws every password as eight dots. Setting the value would lose the field's pending `change` event, so all its
 * dots but the first are spaced out of sight, and shadows of the first stand in for them.
 */
export function evenOutPasswords(paint: Paint): void {
  for (const field of queryAll("input").filter(showsDots)) {
    // A box for one digit of a PIN holds one dot.
    if (paint.has(field) || field.maxLength === 1) continue;
    paint.style(field, { "field-sizing": "fixed" });
    const { width, direction } = getComputedStyle(field);
    const step = direction === "rtl" ? -0.5 : 0.5;
    const shadows = Array.from({ length: DOTS - 1 }, (_, index) => `${(index + 1) * step}em 0`);
    paint.keepPlace([field]);
    paint.style(field, {
      width,
      "letter-spacing": "4000px",
      "text-overflow": "clip",
      "text-shadow": shadows.join(),
    });
    // The spacing is on the right of each dot, in either direction.
    if (direction === "rtl") paint.style(field, { "text-indent": "-4000px" });
    paint.hideSelection(field);
    field.scrollLeft = 0;
  }
}

function lettersAndDigits(text: string): string {
  return text.toLowerCase().replace(/[\s\p{P}]/gu, "");
}

/** Each row of fields that holds a known secret between them, or as much of it as `maxlength` lets them. */
export function rowsWithSecrets(): HTMLInputElement[][] {
  const secrets = settings.secrets.flatMap(({ text }) => (text ? lettersAndDigits(text) : []));
  if (secrets.length === 0) return [];
  const fields = (queryAll(`input:is(${FIELD})`) as HTMLInputElement[]).filter((each) => shownValue(each));
  return fields.flatMap((_, first) => {
    let joined = "";
    const row: HTMLInputElement[] = [];
    for (const field of fields.slice(first)) {
      const longer = joined + lettersAndDigits(field.value);
      if (longer === joined || !secrets.some((secret) => secret.startsWith(longer))) break;
      joined = longer;
      row.push(field);
    }
    const full = row.every(({ value, maxLength }) => value.length === maxLength);
    return joined.length >= 4 && (full || (row.length > 1 && secrets.includes(joined))) ? [row] : [];
  });
}

/** A closed list is as wide as its widest option, chosen or not, unless it is sized by its content. */
export function rewriteOptions(paint: Paint, isCovered: (select: Element) => boolean): void {
  for (const select of queryAll("select")) {
    const covered = isCovered(select);
    for (const option of select.querySelectorAll<HTMLOptionElement>("option, optgroup")) {
      const secret = settings.withoutSecrets(option.label) !== option.label;
      if (!secret && !covered) continue;
      paint.setAttribute(option, "label", FILLER);
      paint.style(select, { "field-sizing": "content" });
    }
  }
}

/**
 * The bubble of a field that failed validation is the browser's own drawing. It may quote the value, a part of
 * it, or its length. It belongs to the focused field, and closes when that field stops being validated.
 */
export async function closeValidationBubble(isCovered: (field: Element) => boolean): Promise<void> {
  const [field] = queryAll(":is(input, textarea, select):focus:invalid") as HTMLInputElement[];
  if (!field) return;
  const quotes = settings.withoutSecrets(field.validationMessage) !== field.validationMessage;
  if (!quotes && !(field.value !== "" && (isCovered(field) || showsDots(field)))) return;
  withoutObserving(() => {
    field.setAttribute("readonly", "");
    // The browser looks at the attribute only when it is asked whether the field is validated.
    field.checkValidity();
  });
  await sleep(BUBBLE_FADE);
  withoutObserving(() => field.removeAttribute("readonly"));
}

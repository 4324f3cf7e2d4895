// A reader's browser draws some things by the reader's language. Ours serves all editions, so it is told for each picture.
import { withoutObserving } from "../dom/changes.js";
import { withSheet } from "../dom/styles.js";
import { queryAll } from "../dom/tree.js";

const DATE_FIELDS = "input:is([type=date], [type=datetime-local], [type=month], [type=time], [type=week])";
const WORDED_FIELDS =
  "input:is([type=file], [type=week], [type=submit]:not([value]), [type=reset]:not([value]))";

/**
 * Applied only during a picture, so that the app never renders with our attributes. Returns a function that undoes
 * it.
 */
export function followLocale(): () => void {
  const locale = navigator.language;
  // Redrawing would lose a date that is half typed.
  const fields = (queryAll(DATE_FIELDS) as HTMLInputElement[]).filter(({ validity }) => !validity.badInput);
  const earlier = fields.map((field) => setLanguage(field, locale));
  // Text that the page itself marks as Chinese, Japanese or Korean keeps its shapes.
  const unmarked = ":is(:root, [lang]):not(:lang(zh), :lang(yue), :lang(ja), :lang(ko))";
  const removeSheet = /^(zh|yue|ja|ko)\b/.test(locale)
    ? withSheet(`${unmarked} { -webkit-locale: "${locale}" }`)
    : undefined;
  return () => {
    removeSheet?.();
    for (const [index, field] of fields.entries()) setLanguage(field, earlier[index] ?? null);
  };
}

/** Gives the attribute's earlier value. */
function setLanguage(field: HTMLInputElement, language: string | null): string | null {
  const set = (name: string, value: string | null): void =>
    value === null ? field.removeAttribute(name) : field.setAttribute(name, value);
  const [earlier, min] = [field.getAttribute("lang"), field.getAttribute("min")];
  withoutObserving(() => {
    set("lang", language);
    // Chromium lays the field out again when `min` changes, and not when `lang` does.
    set("min", min === null ? "" : null);
    set("min", min);
  });
  return earlier;
}

/** The fields that show words of the browser's own, which it has in one language only. */
export function fieldsWithBrowserWords(): HTMLInputElement[] {
  const empty = (queryAll(DATE_FIELDS) as HTMLInputElement[]).filter(
    ({ value, type }) => !value && type !== "time",
  );
  return [...(queryAll(WORDED_FIELDS) as HTMLInputElement[]), ...empty];
}

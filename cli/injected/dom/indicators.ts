import { area } from "../../record/boxes.js";
import { DIALOG } from "../labels/naming.js";
import { boxOf, isFloating, windowBox } from "./geometry.js";
import { visibleText } from "./text.js";
import { closest, queryAll, selfAndAncestors } from "./tree.js";
import { isShowing } from "./visibility.js";

export const MESSAGE = "[role=status], [role=alert], [class*=toast i], [class*=snackbar i]";

const SPINNER = "[role=progressbar]:not([aria-valuenow]), progress:not([value])";
const LOADING_CLASS = "[class*=skeleton i], [class*=shimmer i], [class*=spinner i], [class*=load i]";
const LOADING_NAME = /skeleton|shimmer|spinner(?!-(button|input|up|down))|(^|[\s_-])load(ing|er)(\s|$)/i;
const LOADING_WORDS =
  /^(loading|please wait)\.?$|^([a-zÀ-ɏ]+ing|please wait)\b.{0,30}(…|\.\.\.)$|^(載入|加载|讀取|読み込み|處理|处理|儲存|保存)中(…|\.\.\.)?$/i;

const ERROR_WORDS =
  /error|fail|wrong|could not|couldn.t|cannot|unable|invalid|denied|錯誤|错误|失敗|失败|エラー/i;
const NO_ERROR = /\b(no|0|without) (error|failure)s?/gi;
/** A sentence, and not a status such as "Error" or "Failed" in a table. */
const ERROR_LEAD = /^\s*(error:|failed to|could not|couldn.t|unable to|something went wrong)/i;

export function isSpinner(element: Element): boolean {
  if (element.matches(SPINNER)) return true;
  const named = LOADING_NAME.test(element.getAttribute("class") ?? "");
  // A large element that is called "loading" and holds controls is the app's frame, not a sign.
  return named && !element.matches("html, body") && !element.querySelector("a, button, input");
}

/** What tells a reader that the page is not ready. `changed` are the elements whose words may say so. */
export function busyIndicators(changed: Iterable<Element>): Element[] {
  const saysSo = (element: Element): boolean =>
    element.childElementCount === 0 &&
    LOADING_WORDS.test(element.textContent?.trim() ?? "") &&
    // "Billing…" on a control that can be used is a command.
    !element.closest("a, button:enabled, option, [role^=menuitem], [role=option]");
  const indicators = [
    ...queryAll(`${SPINNER}, ${LOADING_CLASS}`).filter(isSpinner),
    ...[...changed].filter(saysSo),
  ];
  // An empty list that is being filled has no size, and is busy all the same.
  const declared = queryAll("[aria-busy=true]").filter((each) =>
    each.checkVisibility({ visibilityProperty: true }),
  );
  return [...declared, ...indicators.filter(isShowing)];
}

export function errorIndicators(): Element[] {
  const marked = queryAll(
    "[role=alert], [aria-invalid=true], [class*=error i], [class*=alert-danger], vite-error-overlay",
  );
  const isError = (element: Element): boolean => {
    if (element.matches("[aria-invalid=true], vite-error-overlay")) return true;
    const text = visibleText(element);
    if (element.matches("button, a") || text === "" || text.length > 300) return false;
    const classes = element.getAttribute("class") ?? "";
    const named = /(^|[\s_-])(error|danger)(\s|$|-message|-text)/i.test(classes);
    const calm = /(^|[\s_-])(success|info)(\s|$)/i.test(classes);
    return named || (!calm && ERROR_WORDS.test(text.replace(NO_ERROR, "")));
  };
  const said = queryAll("p, div, span, h1, h2, h3").filter(
    (element) =>
      element.childElementCount === 0 && ERROR_LEAD.test(element.textContent ?? "") && isRed(element),
  );
  return [...new Set([...marked.filter(isError), ...said])].filter(isShowing);
}

function isRed(element: Element): boolean {
  const [red = 0, green = 0, blue = 0] = (getComputedStyle(element).color.match(/[\d.]+/g) ?? []).map(Number);
  return red > 140 && red > 2 * Math.max(green, blue);
}

export function isSmall(element: Element): boolean {
  return (
    area(boxOf(element)) < 0.15 * area(windowBox()) &&
    element.querySelectorAll("a, button, input").length <= 2
  );
}

export function floats(element: Element): boolean {
  return selfAndAncestors(element).slice(0, 3).some(isFloating);
}

/** Whether an element that has just appeared is of the kind that soon leaves by itself. */
export function looksTransient(element: Element, afterAction: boolean): boolean {
  const announced = (): boolean =>
    !!closest(element, `${MESSAGE}, [aria-live]`) || !!element.querySelector(MESSAGE);
  const pinned = (): boolean =>
    getComputedStyle(element).position === "fixed" &&
    !closest(element, `${DIALOG}, [role=menu], [role=listbox]`);
  const suspect = afterAction ? pinned() || announced() : floats(element) && announced();
  return suspect && isSmall(element) && isShowing(element) && visibleText(element) !== "";
}

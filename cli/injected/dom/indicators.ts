import { area } from "../../record/boxes.js";
import { DIALOG } from "../labels/naming.js";
import { elementBox, isFloating, windowBox } from "./geometry.js";
import { parseColour } from "./styles.js";
import { visibleText } from "./text.js";
import { closest, queryAll, selfAndAncestors } from "./tree.js";
import { refusedFields } from "./validation.js";
import { isShowing } from "./visibility.js";

/** `toastui-` begins every class of the TOAST UI widgets. */
export const MESSAGE =
  "[role=status], [role=alert], [class*=toast i]:not([class*=toastui-]), [class*=snackbar i]";

const SPINNER = "[role=progressbar]:not([aria-valuenow]), progress:not([value])";
const LOADING_CLASS = "[class*=skeleton i], [class*=shimmer i], [class*=spin i], [class*=load i]";
const LOADING_NAME =
  /skeleton|shimmer|spinner(?!-(button|input|up|down))|(^|\s)(animate|fa)-spin(\s|$)|(^|[\s_-])load(ing|er)(\s|$)/i;
const LOADING_WORDS =
  /^(loading|please wait)\.?$|^([a-zÀ-ɏ]+ing|please wait)\b.{0,30}(…|\.\.\.)$|^(載入|加载|讀取|読み込み|處理|处理|儲存|保存)中(…|\.\.\.)?$/i;
/** Of those, the ones that cannot be a title that was cut short, or the status of a row. */
const PLAIN_LOADING_WORDS = /^(loading|fetching|please wait)\b|^(載入|加载|讀取|読み込み)中/i;
const PLACEHOLDER_ANIMATION = /skeleton|shimmer|placeholder|loading|pulse/i;

const ERROR_WORDS =
  /error|fail|wrong|could not|couldn.t|cannot|unable|invalid|denied|錯誤|错误|失敗|失败|エラー/i;
const NO_ERROR = /\b(no|0|without) (error|failure)s?/gi;
/** A sentence, and not a status such as "Error" or "Failed" in a table. */
const ERROR_LEAD = /^\s*(error:|failed to|could not|couldn.t|unable to|something went wrong)/i;

export function isSpinner(element: Element): boolean {
  if (element.matches(SPINNER)) return true;
  const named = LOADING_NAME.test(element.getAttribute("class") ?? "");
  // A large element that is called "loading" and holds controls is the app's frame, not an indicator.
  return named && !element.matches("html, body") && !element.querySelector("a, button, input");
}

/** A grey bar that shimmers without end is a skeleton, whatever its class is called. */
function shimmeringBars(): Element[] {
  const isBar = (element: Element): boolean => {
    const { width, height } = elementBox(element);
    const [red = 0, green = 0, blue = 0] = parseColour(getComputedStyle(element).backgroundColor);
    const grey = Math.max(red, green, blue) - Math.min(red, green, blue) < 40;
    return grey && width >= 40 && width > 1.5 * height && !hasContent(element);
  };
  return document
    .getAnimations()
    .filter((animation) => animation instanceof CSSAnimation)
    .filter(({ animationName }) => PLACEHOLDER_ANIMATION.test(animationName))
    .filter(({ effect }) => effect?.getTiming().iterations === Number.POSITIVE_INFINITY)
    .flatMap(({ effect }) => (effect as KeyframeEffect).target ?? [])
    .filter(isBar);
}

function hasContent(element: Element): boolean {
  const content = "img, canvas, video, input, button";
  return visibleText(element) !== "" || element.matches(content) || !!element.querySelector(content);
}

function isAnimated(element: Element): boolean {
  return (
    element.getAnimations({ subtree: true }).length > 0 ||
    !!element.querySelector("animate, animateTransform")
  );
}

function drawsSomething(element: Element): boolean {
  return [element, ...element.querySelectorAll("*")].some((each) => {
    const { backgroundColor, backgroundImage, borderTopWidth } = getComputedStyle(each);
    return parseColour(backgroundColor)[3] !== 0 || backgroundImage !== "none" || borderTopWidth !== "0px";
  });
}

/**
 * Whether a busy indicator can mean nothing else. Some libraries leave a skeleton's class on the content that
 * replaces it, a still "loader" icon marks a row that is in progress, and "Marketing plan…" reads like "Saving draft…".
 */
export function isPlainlyBusy(element: Element): boolean {
  if (element.matches("[aria-busy=true], progress, img:is([class*=spinner i], [class*=loader i])"))
    return true;
  const text = visibleText(element);
  if (PLAIN_LOADING_WORDS.test(text) || (isSpinner(element) && LOADING_WORDS.test(text))) return true;
  if (element.matches(SPINNER)) {
    // A bar that is filled to a percentage only lacks its `aria-valuenow`.
    const filled = '[style*="%"]';
    return (
      isAnimated(element) || !(element.matches(filled) || element.querySelector(filled) || /\d/.test(text))
    );
  }
  if (hasContent(element)) return text !== "" && parseColour(getComputedStyle(element).color)[3] === 0;
  return isAnimated(element) || (!element.matches("svg, i") && drawsSomething(element));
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
    ...shimmeringBars(),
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
    const harmless = /(^|[\s_-])(success|info)(\s|$)/i.test(classes);
    return named || (!harmless && ERROR_WORDS.test(text.replace(NO_ERROR, "")));
  };
  const said = queryAll("p, div, span, h1, h2, h3").filter(
    (element) =>
      element.childElementCount === 0 && ERROR_LEAD.test(element.textContent ?? "") && isRed(element),
  );
  return [...new Set([...marked.filter(isError), ...said, ...refusedFields()])].filter(isShowing);
}

function isRed(element: Element): boolean {
  const [red = 0, green = 0, blue = 0] = parseColour(getComputedStyle(element).color);
  return red > 140 && red > 2 * Math.max(green, blue);
}

export function isSmall(element: Element): boolean {
  return (
    area(elementBox(element)) < 0.15 * area(windowBox()) &&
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

/** A toast or an alert that says no. */
export function isRefusal(element: Element): boolean {
  if (!element.matches(MESSAGE)) return false;
  const text = element.textContent ?? "";
  return (
    ERROR_WORDS.test(text.replace(NO_ERROR, "")) ||
    /can.?t\b|not (be |allowed|possible|permitted)/i.test(text)
  );
}

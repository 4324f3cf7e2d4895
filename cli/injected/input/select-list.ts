import { closest, elementToId, idToElement } from "../dom/tree.js";
import { getTestId } from "../labels/naming.js";
import { settings } from "../settings.js";
import { dispatchChange, setPicked } from "./fields.js";
import { nativeOptions } from "./lists.js";
import { tooltipIn } from "./tooltip.js";

type Owner = HTMLSelectElement | HTMLInputElement;

let open: { select: Owner; list: HTMLElement } | undefined;

export function closeList(): void {
  open?.list.remove();
  open = undefined;
}

/** What we have drawn in the browser's place for an element, or for one inside it. */
export function openListIn(element: Element): Element | undefined {
  return open && element.contains(open.select) ? open.list : tooltipIn(element);
}

function rowFor(item: HTMLOptionElement | HTMLOptGroupElement, select: Owner): HTMLElement {
  const row = document.createElement("div");
  const { color, backgroundColor } = getComputedStyle(item);
  const chosen = item instanceof HTMLOptionElement && item.selected;
  const suggested = select instanceof HTMLInputElement && item instanceof HTMLOptionElement;
  row.textContent =
    (suggested ? [...new Set([item.value, item.label])].join(" ").trim() : item.label) || "\u00a0";
  row.style.cssText = `all: unset; display: block; white-space: nowrap; padding: 3px 10px;
    padding-inline-start: ${item.parentElement?.matches("optgroup") ? 22 : 10}px;
    color: ${chosen ? "#fff" : color}; background: ${chosen ? "#1967d2" : backgroundColor}`;
  if (item instanceof HTMLOptGroupElement) {
    row.style.fontWeight = "bold";
    return row;
  }
  const testid = getTestId(item);
  if (testid) row.setAttribute(settings.testIdAttribute, testid);
  Object.assign(row, { role: "option", ariaSelected: String(chosen), ariaDisabled: String(item.disabled) });
  row.addEventListener("click", (event) => {
    event.stopPropagation();
    closeList();
    if (suggested) return setPicked(elementToId(select), item.value);
    item.selected = true;
    dispatchChange(select);
  });
  return row;
}

/** A datalist suggests only what holds the text of its field. */
function listedItems(select: Owner): (HTMLOptionElement | HTMLOptGroupElement)[] {
  if (select instanceof HTMLSelectElement)
    return [...select.querySelectorAll<HTMLOptionElement>("option, optgroup")].filter(
      ({ hidden }) => !hidden,
    );
  const typed = select.value.toLowerCase();
  return nativeOptions(select).filter(
    ({ value, label, disabled }) => !disabled && `${value}\n${label}`.toLowerCase().includes(typed),
  );
}

function showList(select: Owner): void {
  const list = Object.assign(document.createElement("div"), { role: "listbox", popover: "manual" });
  const { font, backgroundColor, direction } = getComputedStyle(select);
  const box = select.getBoundingClientRect();
  const items = listedItems(select);
  if (items.length === 0) return;
  list.append(...items.map((item) => rowFor(item, select)));
  list.style.cssText = `all: unset; position: fixed; box-sizing: border-box; overflow-y: auto; max-height: 60vh;
    min-width: ${box.width}px; font: ${font}; direction: ${direction}; border: 1px solid #767676;
    background: linear-gradient(${backgroundColor}, ${backgroundColor}), Canvas; box-shadow: 0 2px 6px #0004`;
  list.addEventListener("mousedown", (event) => event.preventDefault());
  // Outside a modal dialog the list would be inert.
  (closest(select, "dialog") ?? document.documentElement).append(list);
  list.showPopover();
  const fitsBelow = box.bottom + list.offsetHeight <= innerHeight;
  list.style.top = `${fitsBelow ? box.bottom : Math.max(0, box.top - list.offsetHeight)}px`;
  list.style.left = `${Math.min(box.left, innerWidth - list.offsetWidth)}px`;
  open = { select, list };
}

/**
 * The browser draws the list of a `<select>` or a `<datalist>` outside the page, where it cannot be captured or
 * redacted. So a click that would open it opens a copy inside the page.
 */
export function beforeClick(id: number): void {
  const wasOpen = open?.select;
  if (open?.list.contains(idToElement(id))) return;
  closeList();
  const intercept = (event: MouseEvent): void => {
    const [select] = event.composedPath();
    const suggests =
      select instanceof HTMLInputElement && /text|search|url|tel|email|number/.test(select.type);
    if (suggests && !select.readOnly && select !== wasOpen && event.button === 0) showList(select);
    if (!(select instanceof HTMLSelectElement) || select.multiple || select.size > 1 || event.button !== 0)
      return;
    if (getComputedStyle(select).appearance === "base-select") return;
    event.preventDefault();
    select.focus({ preventScroll: true });
    if (select !== wasOpen) showList(select);
  };
  addEventListener("mousedown", intercept, { capture: true, once: true });
}

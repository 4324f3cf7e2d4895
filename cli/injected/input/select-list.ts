import { closest, elementOf } from "../dom/tree.js";
import { getTestId } from "../labels/naming.js";
import { settings } from "../settings.js";
import { dispatchChange } from "./fields.js";

let open: { select: HTMLSelectElement; list: HTMLElement } | undefined;

export function closeList(): void {
  open?.list.remove();
  open = undefined;
}

export function openListIn(element: Element): Element | undefined {
  return open && element.contains(open.select) ? open.list : undefined;
}

function rowFor(item: HTMLOptionElement | HTMLOptGroupElement, select: HTMLSelectElement): HTMLElement {
  const row = document.createElement("div");
  const { color, backgroundColor } = getComputedStyle(item);
  const chosen = item instanceof HTMLOptionElement && item.selected;
  row.textContent = item.label || "\u00a0";
  row.style.cssText = `all: unset; display: block; white-space: nowrap; padding: 3px 10px;
    padding-inline-start: ${item.parentElement === select ? 10 : 22}px;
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
    item.selected = true;
    dispatchChange(select);
  });
  return row;
}

function showList(select: HTMLSelectElement): void {
  const list = Object.assign(document.createElement("div"), { role: "listbox", popover: "manual" });
  const { font, backgroundColor, direction } = getComputedStyle(select);
  const box = select.getBoundingClientRect();
  const items = [...select.querySelectorAll<HTMLOptionElement>("option, optgroup")].filter(
    ({ hidden }) => !hidden,
  );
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
 * The browser draws the list of a `<select>` outside the page, where no capture sees it and no redaction
 * reaches it. So a click that would open it opens a likeness inside the page.
 */
export function beforeClick(id: number): void {
  const wasOpen = open?.select;
  if (open?.list.contains(elementOf(id))) return;
  closeList();
  const intercept = (event: MouseEvent): void => {
    const [select] = event.composedPath();
    if (!(select instanceof HTMLSelectElement) || select.multiple || select.size > 1 || event.button !== 0)
      return;
    if (getComputedStyle(select).appearance === "base-select") return;
    event.preventDefault();
    select.focus({ preventScroll: true });
    if (select !== wasOpen) showList(select);
  };
  addEventListener("mousedown", intercept, { capture: true, once: true });
}

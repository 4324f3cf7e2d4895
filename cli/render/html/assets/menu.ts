import { closeOverlay, navigate, openOverlay } from "./overlay.js";
import { all, isPlainClick, part } from "./part.js";

const root = document.documentElement;
const isOpen = () => root.classList.contains("menu-open");

/** On a narrow screen the contents and the search cover the text. */
export function enableMenu(): void {
  const button = part("Menu");
  const isNarrow = () => button.offsetParent !== null;
  const show = (open: boolean) => {
    button.setAttribute("aria-expanded", String(open));
    root.classList.toggle("menu-open", open);
  };
  const open = () => {
    if (isOpen() || !isNarrow()) return;
    openOverlay(() => show(false));
    show(true);
  };
  const search = () => {
    open();
    part("Search").focus({ preventScroll: true });
    part<HTMLInputElement>("Search").select();
    part("Side").scrollTop = 0;
  };

  button.addEventListener("click", () => {
    if (isOpen()) return closeOverlay();
    open();
    revealCurrentChapter();
  });
  part("Find").addEventListener("click", search);
  addEventListener("resize", () => {
    if (isOpen() && !isNarrow()) closeOverlay();
  });
  addEventListener("click", (event) => {
    const target = event.target as Element;
    closeLanguageMenu(target);
    const link = target.closest("a");
    if (!link || !isOpen() || !isPlainClick(event) || event.defaultPrevented) return;
    event.preventDefault();
    navigate(link.href);
  });
  addEventListener("keydown", (event) => {
    if (event.isComposing || part<HTMLDialogElement>("Enlarged").open) return;
    if (event.key === "Escape") {
      closeLanguageMenu();
      if (!isOpen()) return;
      closeOverlay();
      button.focus({ preventScroll: true });
    }
    const isCommand = event.ctrlKey || event.metaKey;
    if (isCommand ? event.key !== "k" : event.key !== "/" || event.target === part("Search")) return;
    event.preventDefault();
    search();
  });
}

/** Scrolls the contents alone: `scrollIntoView` could move the text too. */
export function revealCurrentChapter(): void {
  const side = part("Side");
  const link = side.querySelector("[data-chapter][aria-current]")?.getBoundingClientRect();
  const { top, bottom, height } = side.getBoundingClientRect();
  if (link?.height && (link.top < top || link.bottom > bottom)) side.scrollTop += link.top - top - height / 2;
}

function closeLanguageMenu(unlessHolding?: Element): void {
  for (const menu of all<HTMLDetailsElement>(".languages details[open]")) {
    if (!menu.contains(unlessHolding ?? null)) menu.open = false;
  }
}

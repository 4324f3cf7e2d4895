import { part } from "./part.js";

const KEY = "manual-scheme";
const root = document.documentElement;

export function applySavedTheme(): void {
  try {
    const saved = localStorage.getItem(KEY);
    if (saved) root.dataset.theme = saved;
  } catch {
    // Some browsers deny storage to a file on disk.
  }
}

/** The system's theme counts only until the reader chooses one. */
export function enableThemeButton(): void {
  const button = part("Dark");
  const system = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : system.matches);
  const showState = () => button.setAttribute("aria-pressed", String(isDark()));
  showState();
  system.addEventListener("change", showState);
  // The choice may have been made in another tab, or on a later page before Back.
  for (const event of ["storage", "pageshow"]) {
    addEventListener(event, () => {
      applySavedTheme();
      showState();
    });
  }
  button.addEventListener("click", () => {
    root.dataset.theme = isDark() ? "light" : "dark";
    showState();
    try {
      localStorage.setItem(KEY, root.dataset.theme);
    } catch {
      // The choice then lasts for this visit.
    }
  });
}

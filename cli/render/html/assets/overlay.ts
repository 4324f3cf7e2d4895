/** What covers the text has an entry in the history, so that Back closes it and goes nowhere. */
const OVERLAY = "overlay";

let hideOverlay: (() => void) | undefined;
/** `history.back()` takes effect later. These wait for it. */
let afterBack: (() => void)[] | undefined;

// A reload keeps the state of the entry, but not what was open.
if (history.state === OVERLAY) history.replaceState(null, "");

addEventListener("popstate", () => {
  if (typeof history.state?.address === "string") history.replaceState(null, "", history.state.address);
  const waiting = afterBack;
  afterBack = undefined;
  if (waiting) for (const next of waiting) next();
  else forgetOverlay();
});

export function isCovered(): boolean {
  return hideOverlay !== undefined || afterBack !== undefined;
}

/** `hide` is called once, however the overlay is closed. */
export function openOverlay(hide: () => void): void {
  const hadEntry = forgetOverlay();
  const root = document.documentElement;
  root.style.setProperty("--scroll-bar", `${innerWidth - root.clientWidth}px`);
  hideOverlay = hide;
  if (!hadEntry) whenHistorySettles(addEntry);
}

/** Going back to an address with a fragment, Chromium scrolls to it and moves the focus. So the entry gets it back only afterwards. */
function addEntry(): void {
  const address = location.href;
  history.replaceState({ address }, "", address.replace(/#.*/, ""));
  history.pushState(OVERLAY, "", address);
}

export function closeOverlay(): void {
  if (!forgetOverlay()) return;
  whenHistorySettles(() => {
    afterBack = [];
    history.back();
  });
}

/** Follows a link. Where an overlay was open, the place takes over its entry in the history. */
export function navigate(href: string): void {
  if (forgetOverlay()) location.replace(href);
  else location.assign(href);
}

function whenHistorySettles(change: () => void): void {
  if (afterBack) afterBack.push(() => whenHistorySettles(change));
  else change();
}

function forgetOverlay(): boolean {
  const hide = hideOverlay;
  hideOverlay = undefined;
  hide?.();
  return hide !== undefined;
}

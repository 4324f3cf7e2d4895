import { revealCurrentChapter } from "./menu.js";
import { isCovered } from "./overlay.js";
import { all, fragment, part } from "./part.js";

const HEADINGS = ".heading > [id]";

/** A heading in this upper part of the window is what the reader is starting on. */
const HEADING_ZONE = 0.4;

/** Safari allows a page 100 changes of its address in 10 seconds. */
const ADDRESS_INTERVAL_MS = 120;

const places = all(`.chapter, .step, ${HEADINGS}`);
const isOneFile = document.querySelector(".opening") !== null;

/** Keeps the address, the tab's title, the contents and the language links at the place being read. */
export function followReading(): void {
  if (places.length === 0) return;
  let timer: number | undefined;
  const update = () => {
    timer = undefined;
    if (isCovered()) return;
    const place = findPlaceBeingRead();
    show(place);
    const hash = place && (isOneFile || place !== places[0]) ? fragment(place.id) : "";
    if (hash !== location.hash) history.replaceState(null, "", location.href.replace(/#.*|$/, hash));
  };
  const arrive = () => {
    const place = findLinkedPlace();
    // The browser itself goes to an id that exists, and after Back to where the reader was.
    if (!document.getElementById(decode(location.hash.slice(1)))) place?.scrollIntoView();
    show(place ?? findPlaceBeingRead());
  };
  addEventListener("scroll", () => {
    if (timer !== undefined) return;
    update();
    timer = window.setTimeout(update, ADDRESS_INTERVAL_MS);
  });
  addEventListener("hashchange", arrive);
  arrive();
}

/** The place that an address names. For one that is gone, its chapter. */
export function findLinkedPlace(hash = location.hash): HTMLElement | undefined {
  const id = decode(hash.slice(1));
  const exact = document.getElementById(id);
  if (exact) return exact.closest<HTMLElement>(`.chapter, .step, ${HEADINGS}`) ?? undefined;
  const chapter = all(".chapter").findLast((each) => id.startsWith(`${each.id}--`));
  if (!chapter) return undefined;
  const [, number, count] = /--heading-(\d+)-of-(\d+)$/.exec(id) ?? [];
  const headings = all(HEADINGS, chapter);
  return (headings.length === Number(count) && headings[Number(number) - 1]) || chapter;
}

function findPlaceBeingRead(): HTMLElement | undefined {
  const root = document.documentElement;
  const barBottom = document.querySelector(".bar")?.getBoundingClientRect().bottom ?? 0;
  const restingTop = Number.parseFloat(getComputedStyle(part("Text")).scrollMarginTop);
  const top = (place: HTMLElement) => place.getBoundingClientRect().top;

  // A link puts its place at the top, unless the page ends first.
  const linked = findLinkedPlace();
  const atEnd = scrollY + innerHeight >= root.scrollHeight - 2;
  if (linked && atEnd && top(linked) >= restingTop && top(linked) < innerHeight) return linked;
  if (scrollY === 0) return isOneFile ? undefined : places[0];
  const resting = places.find((place) => Math.abs(top(place) - restingTop) <= 2);
  if (resting) return resting;

  const begun = places.filter((place) => top(place) <= (innerHeight + restingTop) / 2);
  const inView = begun.filter((place) => top(place) >= barBottom);
  const heading = inView.find((place) => !place.matches(".step") && top(place) <= innerHeight * HEADING_ZONE);
  return heading ?? inView.find((place) => place.matches(".step")) ?? begun.at(-1 - inView.length);
}

function show(place: HTMLElement | undefined): void {
  const chapter = place?.closest<HTMLElement>(".chapter");
  document.title = [chapter?.dataset.title, part("Text").dataset.title].filter(Boolean).join(" · ");
  for (const link of all("[data-chapter]")) {
    const isCurrent = link.dataset.chapter === chapter?.id;
    if (isCurrent === link.hasAttribute("aria-current")) continue;
    if (!isCurrent) link.removeAttribute("aria-current");
    else {
      link.setAttribute("aria-current", isOneFile ? "true" : "page");
      revealCurrentChapter();
    }
  }
  const hash = place && chapter && (isOneFile || place !== chapter) ? fragment(sharedId(place, chapter)) : "";
  for (const link of all(".languages a"))
    link.setAttribute("href", link.getAttribute("href")?.replace(/#.*|$/, hash) ?? "");
}

/** An id that other languages understand. A heading's own id is made of its words. */
function sharedId(place: HTMLElement, chapter: HTMLElement): string {
  const headings = all(HEADINGS, chapter);
  const number = headings.indexOf(place) + 1;
  return number > 0 ? `${chapter.id}--heading-${number}-of-${headings.length}` : place.id;
}

function decode(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

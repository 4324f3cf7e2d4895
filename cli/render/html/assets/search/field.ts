import { navigate } from "../overlay.js";
import { all, isPlainClick, part } from "../part.js";
import type { SearchChapter } from "./data.js";
import { clearMarks, markMatches, withMarks } from "./marks.js";
import { ManualSearch, type Query } from "./ranking.js";

const EXCERPT = { before: 30, length: 110 };
const MAX_RESULTS = 30;

/** Carries the query to another page of the site, which marks it. */
const PARAMETER = "q";

const field = part<HTMLInputElement>("Search");
const results = part("Results");

/** The site's pages load the text from `address` when it is first needed. manual.html holds its own. */
export function enableSearch(address: string | undefined): void {
  let search: ManualSearch | undefined;
  let loading: Promise<void> | undefined;
  const withSearch = (use: (search: ManualSearch) => void) => {
    if (window.manualChapters) {
      search ??= new ManualSearch(window.manualChapters, window.manualLanguage);
      return use(search);
    }
    loading ??= loadScript(address ?? "");
    loading.then(
      () => window.manualChapters && withSearch(use),
      // The next key tries again.
      () => {
        loading = undefined;
      },
    );
  };

  field.addEventListener("focus", () => withSearch(showResults));
  field.addEventListener("input", () => withSearch(showResults));
  field.addEventListener("keydown", (event) => {
    // Enter also confirms a word in a Chinese or Japanese input method.
    if (event.key === "Enter" && !event.isComposing) withSearch(() => results.querySelector("a")?.click());
  });
  part("Side").addEventListener("keydown", moveAmongResults);
  results.addEventListener("click", (event) => {
    const link = (event.target as Element).closest("a");
    if (!link || address !== undefined || !isPlainClick(event)) return;
    event.preventDefault();
    navigate(link.href);
    withSearch((search) => markMatches(search, search.search(field.value).query, link.hash));
  });

  const url = new URL(location.href);
  const carried = url.searchParams.get(PARAMETER);
  if (carried) {
    field.value = carried;
    url.searchParams.delete(PARAMETER);
    history.replaceState(null, "", url);
    withSearch((search) => markMatches(search, search.search(carried).query, url.hash));
  }
  // The reader may have typed before this script arrived.
  if (field.value) withSearch(showResults);
}

function loadScript(src: string): Promise<void> {
  return new Promise((resolve, onerror) => {
    document.head.append(Object.assign(document.createElement("script"), { src, onload: resolve, onerror }));
  });
}

function showResults(search: ManualSearch): void {
  const isEmpty = field.value.trim() === "";
  const { chapters, query } = search.search(field.value);
  const status = part("Status");
  const { nothing = "", count = "" } = status.dataset;
  const summary = chapters.length === 0 ? nothing : count.replace("{value}", String(chapters.length));
  status.textContent = isEmpty ? "" : summary;
  results.replaceChildren(...chapters.slice(0, MAX_RESULTS).map((each) => resultItem(search, each, query)));
  results.hidden = isEmpty;
  part("Contents").hidden = !isEmpty;
  if (isEmpty) clearMarks();
}

function resultItem(search: ManualSearch, chapter: SearchChapter, query: Query): HTMLElement {
  const best = search.bestPassage(chapter, query);
  const marked = (text: string) => withMarks(text, search.findMatches(text, query));
  const link = element("a", "result", element("bdi", "result-title", ...marked(chapter.title)));
  const href = best?.place?.href ?? chapter.href;
  link.setAttribute("href", href.replace(/^[^#]+/, `$&?${PARAMETER}=${encodeURIComponent(field.value)}`));
  if (best?.place && best.kind !== "heading")
    link.append(" ", element("span", "result-place", best.place.title));
  const text = (best ?? chapter.passages[0])?.text ?? "";
  const excerpt = cutAround(text, search.findMatches(text, query)[0]?.start ?? 0);
  link.append(" ", element("span", "excerpt", ...marked(excerpt)));
  return element("li", "", link);
}

/** Cuts between words where there are spaces, and never within a letter. */
function cutAround(text: string, position: number): string {
  const before = [...text.slice(0, position)];
  const after = [...text.slice(position)];
  const [lead, rest] = [before.slice(-EXCERPT.before).join(""), after.slice(0, EXCERPT.length).join("")];
  return (
    (before.length > EXCERPT.before ? `…${lead.replace(/^\S* /, "")}` : lead) +
    (after.length > EXCERPT.length ? `${rest.replace(/ \S{0,20}$/, "")}…` : rest)
  );
}

function moveAmongResults(event: KeyboardEvent): void {
  const stops = [field, ...all("a", results)];
  const from = stops.indexOf(event.target as HTMLElement);
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (from < 0 || !step || event.isComposing) return;
  event.preventDefault();
  stops[from + step]?.focus();
}

function element(tag: string, className: string, ...children: (string | Node)[]): HTMLElement {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

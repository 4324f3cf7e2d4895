/** The ids of the page's own parts, which no chapter is given. */
export const PARTS = [
  "Text",
  "Menu",
  "Find",
  "Dark",
  "Side",
  "Search",
  "Status",
  "Results",
  "Contents",
  "Enlarged",
  "Zoom",
  "Close",
  "Stage",
  "Legend",
] as const;

export function part<Kind extends HTMLElement = HTMLElement>(id: (typeof PARTS)[number]): Kind {
  return document.getElementById(id) as Kind;
}

export function all<Kind extends HTMLElement = HTMLElement>(
  selector: string,
  within: ParentNode = document,
): Kind[] {
  return [...within.querySelectorAll<Kind>(selector)];
}

/** False for a click that opens a new tab or window. */
export function isPlainClick(event: MouseEvent): boolean {
  return !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
}

export function fragment(id: string): string {
  return `#${encodeURIComponent(id)}`;
}

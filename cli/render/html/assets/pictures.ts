import { all } from "./part.js";

/** In manual.html each picture comes after the text, in a `noscript`. Moves it into its `img` as it arrives. */
export function receivePictures(): void {
  const waiting = new Map(
    all<HTMLImageElement>("img[data-picture]").map((img) => [img.dataset.picture, img]),
  );
  if (waiting.size === 0) return;
  const observer = new MutationObserver(() => {
    for (const holder of all("body > noscript[data-for]")) {
      // Until something follows it, the parser is still filling it.
      if (!holder.nextSibling) continue;
      const rule = holder.textContent ?? "";
      const address = rule.slice(rule.indexOf("(") + 1, rule.lastIndexOf(")"));
      waiting.get(holder.dataset.for)?.setAttribute("src", address);
      holder.remove();
    }
  });
  observer.observe(document.body, { childList: true, characterData: true, subtree: true });
  addEventListener("load", () => observer.disconnect());
}

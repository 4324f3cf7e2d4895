import { afterCall } from "../dom/patch.js";
import { elementToId, queryAll } from "../dom/tree.js";
import { isMasked } from "../redaction/masks.js";

const pdfBlobs = new Set<string>();
const downloads: Event[] = [];

/** Playwright reports neither a blob's type nor, until its response arrives, a download link that was followed. */
export function installDownloads(): void {
  afterCall(URL, "createObjectURL", (url: string, _self, [blob]) => {
    if (blob instanceof Blob && blob.type === "application/pdf") pdfBlobs.add(url);
  });
  const navigation: EventTarget | undefined = Reflect.get(window, "navigation");
  navigation?.addEventListener("navigate", (event) => {
    if (Reflect.get(event, "downloadRequest") !== null) downloads.push(event);
  });
}

/** How many download links were followed since the last call. */
export function takeDownloadCount(): number {
  return downloads.splice(0).filter(({ defaultPrevented }) => !defaultPrevented).length;
}

/** The frames and embeds that hold a PDF. `known` are the addresses that have answered with one. */
export function embeddedPdfs(known: string[]): number[] {
  const holdsPdf = (element: Element): boolean => {
    const url = String(Reflect.get(element, "src") ?? Reflect.get(element, "data")).replace(/#.*/, "");
    // An embed is not even requested where the browser has no viewer for it.
    const named =
      !element.matches("iframe") &&
      (element.matches("[type='application/pdf' i]") || /\.pdf(\?|$)/i.test(url));
    return named || known.includes(url) || pdfBlobs.has(url) || url.startsWith("data:application/pdf");
  };
  return queryAll("iframe, embed, object")
    .filter((each) => holdsPdf(each) && !isMasked(each))
    .map(elementToId);
}

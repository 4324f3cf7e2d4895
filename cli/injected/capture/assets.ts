import { textBoxes } from "../dom/geometry.js";
import { allElements, queryAll, renderedParent } from "../dom/tree.js";
import { runElement, type TextRun } from "../redaction/rendered-text.js";
import { isDrawnAsBox } from "./glyphs.js";

const ICON_FONT = /icon|symbols|awesome|glyph|fontello|icomoon/i;
const ICON_NAME = /^[a-z][a-z\d_-]+$/;

export interface MissingAsset {
  element: Element;
  /** The image's address, or the font's name. */
  name: string;
}

function withoutQuery(url: string): string {
  if (/^(data|blob):/.test(url) || !URL.canParse(url)) return "with an inline address";
  const { origin, pathname } = new URL(url);
  return (origin === location.origin ? "" : origin) + pathname;
}

/** An `<img>` that is given no address is a placeholder, and is not broken. */
function emptyImages(complete: boolean): MissingAsset[] {
  return (queryAll("img") as HTMLImageElement[])
    .filter((image) => image.complete === complete && image.naturalWidth === 0)
    .filter((image) => (image.srcset || image.getAttribute("src") || "data:,") !== "data:,")
    .map((image) => ({ element: image, name: withoutQuery(image.currentSrc || image.src) }));
}

export function loadingImages(): MissingAsset[] {
  return emptyImages(false);
}

/** `failedUrls` reveal the images that have no element of their own to ask, such as backgrounds and sprites. */
export function brokenImages(failedUrls: string[]): MissingAsset[] {
  const drawnFrom = (element: Element): string[] => {
    const styles = [null, "::before", "::after"].map((pseudo) => getComputedStyle(element, pseudo));
    const written = styles
      .filter(({ content }, index) => index === 0 || content !== "none")
      .map(({ backgroundImage, maskImage, content }) => backgroundImage + maskImage + content);
    const linked = element instanceof SVGUseElement || element instanceof SVGImageElement;
    const own = linked
      ? element.href.baseVal
      : element.matches("[type=image]") && element.getAttribute("src");
    const addresses = [...written.join().matchAll(/url\("(.*?)"\)/g)].map(([, url = ""]) => url);
    return [...addresses, ...(own ? [own] : [])]
      .filter((url) => !url.startsWith("#") && URL.canParse(url, document.baseURI))
      .map((url) => new URL(url, document.baseURI).href.replace(/#.*/, ""));
  };
  const others = (failedUrls.length > 0 ? allElements() : []).flatMap((element) =>
    drawnFrom(element)
      .filter((url) => failedUrls.includes(url))
      .map((url) => ({ element, name: withoutQuery(url) })),
  );
  return [...emptyImages(true), ...others];
}

function firstFamily(families: string): string {
  return (families.split(",")[0] ?? "").trim().replace(/^["']|["']$/g, "");
}

export function loadingFonts(): string[] {
  return [...document.fonts]
    .filter(({ status }) => status === "loading")
    .map(({ family }) => firstFamily(family));
}

/** The icon font that a run of text is meant to be drawn in, if it shows as the icon's name or as a box instead. */
export function missingIconFont(run: TextRun, text: string): string | undefined {
  const element = runElement(run);
  const words = text.trim();
  const privateUse = words.match(/\p{Co}/gu) ?? [];
  if (privateUse.length === 0 && !ICON_NAME.test(words)) return undefined;
  const pseudo = ["::before", "::after"].find(
    (each) => run.source === element && getComputedStyle(element, each).content.includes(words),
  );
  const style = getComputedStyle(element, pseudo);
  const family = firstFamily(style.fontFamily);
  const states = [...document.fonts]
    .filter((face) => firstFamily(face.family).toLowerCase() === family.toLowerCase())
    .map(({ status }) => status);
  if (states.includes("loaded") && !states.includes("error")) return undefined;
  const failed = !states.includes("loaded") && states.some((state) => state !== "unloaded");
  if (privateUse.length > 0)
    return failed || privateUse.some((character) => isDrawnAsBox(character, style)) ? family : undefined;

  const parent = renderedParent(element);
  const ownFont = !!parent && getComputedStyle(parent).fontFamily !== style.fontFamily;
  if (failed)
    return ICON_FONT.test(family) || (ownFont && element.matches("i, [class*=icon i]")) ? family : undefined;
  // The style sheet that declares the font may be what is missing. A ligature would be one square wide.
  const material = element.matches("[class*=material-icons], [class*=material-symbols]");
  if (!(run.source instanceof Text) || !(material || (ownFont && ICON_FONT.test(family)))) return undefined;
  const spelt = textBoxes(run.source).some(({ width }) => width > 1.4 * Number.parseFloat(style.fontSize));
  return spelt ? (ICON_FONT.test(family) ? family : "Material Icons") : undefined;
}

/** Icons that a style sheet would have filled in, had it loaded. Each is given by its parent, as it has no size. */
export function undrawnIcons(failedUrls: string[]): MissingAsset[] {
  const sheet = (queryAll("link[rel~=stylesheet]") as HTMLLinkElement[]).find(
    ({ href }) => failedUrls.includes(href) && ICON_FONT.test(href),
  );
  if (!sheet) return [];
  return queryAll("i[class]:empty")
    .filter((icon) => icon.checkVisibility() && getComputedStyle(icon, "::before").content === "none")
    .map((icon) => ({ element: renderedParent(icon) ?? icon, name: `of ${withoutQuery(sheet.href)}` }));
}

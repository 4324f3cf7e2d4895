import { stablePath } from "../../record/stable.js";

/** The parameters that choose a screen. Any other sorts, filters, pages or names a record. */
const SCREEN_KEY =
  /^(page|p|view|tab|section|screen|panel|module|mod|route|r|path|controller|c|action|a|act|do|op|mode|option|task|menu|step|show)$/i;
const MONTH =
  /^(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(tember)?|oct(ober)?|nov(ember)?|dec(ember)?)$/i;

/** A number, a date, an address of mail, or a name that ends or begins in a number, such as `member-12`. */
function isValue(segment: string): boolean {
  return /^[\d*]+([-_.].*)?$|[-_][\d*]+(\.\w+)?$|\w(@|%40)\w/.test(segment) || MONTH.test(segment);
}

function withoutValues(path: string): string {
  const segments = stablePath(path.replace(/;[^/]*/g, "")).split("/");
  return segments
    .map((segment) => (isValue(segment) ? "*" : segment))
    .join("/")
    .replace(/\/(index\.\w+)?$/, "");
}

/** An address with `*` for what differs between the pages of one kind. */
export function addressKind(address: string): string {
  const url = new URL(address);
  const [route = "", hashQuery] = url.hash.replace(/^#!?/, "").split("?");
  const query = [...url.searchParams, ...new URLSearchParams(hashQuery)]
    .filter(([key, value]) => SCREEN_KEY.test(key) && /^\/?\p{L}[\p{L}/_.-]*$/u.test(value))
    .map(([key, value]) => `${key}=${value}`)
    .sort();
  const hash = route.includes("/") ? withoutValues(route.replace(/^\/?/, "/")) : "";
  return `${withoutValues(url.pathname) || "/"}${hash && `#${hash}`}${query.length > 0 ? `?${query.join("&")}` : ""}`;
}

/** As `addressKind`, with a fragment such as `#billing`, which may be a route or only a place on the page. */
export function linkKind(address: string): string {
  const { origin, hash } = new URL(address);
  return origin + addressKind(address) + (hash.includes("/") ? "" : withoutValues(hash.replace(/\d+/g, "")));
}

export function addressParts(address: string): string[] {
  return addressKind(address)
    .split(/[/#?&=]/)
    .filter(Boolean);
}

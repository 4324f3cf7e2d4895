import { escapeRegExp } from "../report/escape-regexp.js";

/** The folder of the app's front page, with its closing slash. */
function folderPath({ pathname }: URL): string {
  return /\.\w+$/.test(pathname) ? pathname.replace(/[^/]*$/, "") : pathname.replace(/\/?$/, "/");
}

/** An address of the app. A path stays under the folder of `app.url`, unless it already names that folder. */
export function resolveUrl(home: string, written: string): string {
  const base = new URL(home);
  if (URL.canParse(written)) return written;
  if (written === "/" || written === "") return home;
  const folder = folderPath(base);
  if (/^[#?]/.test(written) || `${written}/`.startsWith(folder)) return new URL(written, base).href;
  return new URL(`./${written.replace(/^\/+/, "")}`, new URL(folder, base)).href;
}

/**
 * How the app's address may be written, as the source of a regular expression, and what readers know in its
 * place. The longest comes first: with the app's folder, then the origin, then the bare host and port.
 */
export function publicAddresses(home: string, publicUrl: string): [source: string, replacement: string][] {
  const [own, known] = [new URL(home), new URL(publicUrl)];
  const withFolder = (url: URL): string => `${url.protocol}//${url.host}${folderPath(url).slice(0, -1)}`;
  const pairs: [string, string][] = [[withFolder(own), withFolder(known)]];
  if (own.host) pairs.push([own.origin, known.origin]);
  if (own.port) pairs.push([own.host, known.host]);
  return pairs.map(([from, to]) => [`(?<![\\w.-])${escapeRegExp(from)}(?![\\w-]|[.:]\\w)`, to]);
}

export function toPublicAddresses(text: string, home: string, publicUrl: string): string {
  const pairs = publicAddresses(home, publicUrl);
  const pattern = new RegExp(pairs.map(([source]) => `(${source})`).join("|"), "g");
  return text.replace(pattern, (found, ...groups) => pairs[groups.indexOf(found)]?.[1] ?? found);
}

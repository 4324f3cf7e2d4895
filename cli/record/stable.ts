import type { Fingerprint } from "./record.js";

const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/gi;
const MOMENT =
  /\b\d{4}-\d\d-\d\dT[\d:.]+(?:Z|[+-]\d\d:?\d\d)?|\b\d{4}([-/.])\d\d?\1\d\d?\b|\b\d\d?([-/.])\d\d?\2\d{4}\b|\d{4}年\d\d?月\d\d?日|\b\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?:\s?[AP]M)?\b/gi;
const LOCAL_ORIGIN = /\b(https?:\/\/(?:localhost|127\.0\.0\.1|\[::1\])):\d+/g;

/** Whether a word looks made by a machine: a time stamp, a hash, or a jumble of letters and digits. */
function looksGenerated(word: string): boolean {
  if (/^\d{9,}$/.test(word) || /^(?=.*\d)(?=.*[a-f])[\da-f]{8,}$/i.test(word)) return true;
  return word.length >= 8 && (word.match(/[a-z]\d|\d[a-z]|[a-z][A-Z](?![a-z]{2})/g)?.length ?? 0) >= 3;
}

/** In an address, so is a segment of mixed case that is mostly not words. `saveHtml` and `getAPIKey` are words. */
function looksRandom(segment: string): boolean {
  if (!/^(?=.*[a-z])(?=.*[A-Z])[\w-]{8,}$/.test(segment)) return false;
  const runs: string[] = segment.match(/[A-Z]?[a-z]+/g) ?? [];
  const words = runs.filter((run) => run.length > 2 && /[aeiouy]/i.test(run) && !/[^aeiouy]{5}/i.test(run));
  return /^\d|\d[a-z]/.test(segment) || words.join("").length * 2 < segment.length;
}

/** With `*` for what differs from run to run: generated ids, dates, times of day and local ports. */
export function stableText(text: string): string {
  return text
    .replace(LOCAL_ORIGIN, "$1")
    .replace(UUID, "*")
    .replace(MOMENT, "*")
    .replace(/[a-z\d]{8,}/gi, (word) => (looksGenerated(word) ? "*" : word));
}

/** As `stableText`, and a segment that is a number, such as a row's id, becomes `*` too. */
export function stablePath(path: string): string {
  const id = (segment: string): string =>
    /^\d+$/.test(segment) || looksGenerated(segment) || looksRandom(segment) ? "*" : segment;
  return stableText(path.replace(UUID, "*").replace(/(?<=[/=])[\w-]+(?=$|[/?#&])/g, id));
}

export function stableRequest({ method, path }: { method: string; path: string }): string {
  return `${method} ${stablePath(path)}`;
}

/** A copy of a value with `stableText` applied to each of its strings. */
export function stable<Value>(value: Value): Value {
  return JSON.parse(JSON.stringify(value), (_key, part) =>
    typeof part === "string" ? stableText(part) : part,
  );
}

/** A fingerprint as the lock holds it. One from the screen must pass through this before they are compared. */
export function stableFingerprint(fingerprint: Fingerprint): Fingerprint {
  const attributes = Object.entries(fingerprint.attributes).map(([name, value]) => {
    if (name === "href") return [name, stablePath(value)];
    // Frameworks number their ids in the order of rendering.
    return [name, name === "id" || name === "aria-controls" ? stableText(value).replace(/\d+/g, "*") : value];
  });
  return stable({ ...fingerprint, attributes: Object.fromEntries(attributes) });
}

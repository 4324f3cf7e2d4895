import { createHmac } from "node:crypto";
import type { KnownSecret } from "./finder.js";
import { foldings, sourceSpan } from "./fold.js";

/** Enough to know a secret again in a text, and not to read it. */
export interface Digest extends Pick<KnownSecret, "style" | "replace" | "detected"> {
  salt: string;
  length: number;
  /** One byte, which spares hashing the text at most of its positions. */
  hint: number;
  hash: string;
}

function hintAt(text: string, index: number): number {
  return (text.charCodeAt(index) * 31 + text.charCodeAt(index + 1)) % 251;
}

function keyedHash(folded: string, salt: string): string {
  return createHmac("sha256", salt).update(folded).digest("base64url").slice(0, 16);
}

export function toDigest({ text = "", style, replace, detected }: KnownSecret, salt: string): Digest {
  const folded = foldings(text).at(-1)?.text ?? "";
  return {
    salt,
    length: folded.length,
    hint: hintAt(folded, 0) || 0,
    hash: keyedHash(folded, salt),
    style,
    replace,
    detected,
  };
}

/** Gives the parts of a text that the digests stand for. */
export function createRecognizer<Each extends Digest>(
  digests: Each[],
): (text: string) => [found: string, Each][] {
  const byHint = new Map<number, Each[]>();
  for (const digest of digests) byHint.set(digest.hint, [...(byHint.get(digest.hint) ?? []), digest]);
  return (text) => {
    const found: [string, Each][] = [];
    for (const view of digests.length > 0 ? foldings(text) : []) {
      for (let at = 0; at < view.text.length; at++) {
        for (const digest of byHint.get(hintAt(view.text, at)) ?? []) {
          const end = at + digest.length;
          if (end > view.text.length || keyedHash(view.text.slice(at, end), digest.salt) !== digest.hash)
            continue;
          const span = sourceSpan(view, at, end);
          found.push([text.slice(span.start, span.end), digest]);
        }
      }
    }
    return found;
  };
}

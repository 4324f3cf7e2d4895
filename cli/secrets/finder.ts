import type { Words } from "../manifest/schema/values.js";
import { createCopyFinder } from "./copies.js";
import { matchSpans, type Span } from "./spans.js";

/** How a secret is taken out of a picture. */
export interface MaskStyle {
  style: "cover" | "replace" | "blur" | "hide";
  replacement?: string;
}

/** A secret as plain data, so that a page can be told of it. It has one of `text`, `pattern` and `label`. */
export interface KnownSecret extends MaskStyle {
  text?: string;
  pattern?: string;
  /** Too short to be sought in other text: it is a secret only as the whole of a label or a value. */
  label?: string;
  /** We took it for a credential; the author did not name it. Only such a secret can be revealed. */
  detected?: boolean;
  /** The other chapter that redacts it. */
  from?: string;
  /** Its `replacement` in every locale. */
  replace?: Words;
}

export interface SecretSpan extends Span {
  secret: KnownSecret;
}

/** Whether a text is unlikely to stand anywhere as an ordinary word, as a password such as `postgres` does. */
export function isDistinctive(text: string): boolean {
  return text.length >= 8 && /[^a-z]/i.test(text);
}

export type SecretFinder = (text: string) => SecretSpan[];

/** The spans that it gives may overlap. Those of secrets with a style of their own come first. */
export function createSecretFinder(secrets: KnownSecret[]): SecretFinder {
  const byText = new Map(
    secrets.flatMap((secret) => (secret.text === undefined ? [] : [[secret.text, secret]])),
  );
  const findCopies = createCopyFinder([...byText.keys()]);
  const patterns = secrets.flatMap((secret) =>
    secret.pattern === undefined ? [] : { secret, pattern: new RegExp(secret.pattern, "g") },
  );
  const isPlain = ({ secret }: SecretSpan): number => Number(secret.style === "cover");
  return (text) =>
    [
      ...secrets
        .filter(({ label }) => label === text)
        .map((secret) => ({ start: 0, end: text.length, secret })),
      ...findCopies(text).map((copy) => ({ ...copy, secret: byText.get(copy.secret) as KnownSecret })),
      ...patterns.flatMap(({ secret, pattern }) =>
        matchSpans(text, pattern).map((span) => ({ ...span, secret })),
      ),
    ].sort((a, b) => isPlain(a) - isPlain(b));
}

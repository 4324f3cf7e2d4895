import type { Disclosed } from "../report/disclosed.js";
import { findCredentials } from "./credentials.js";
import type { SecretSpan } from "./finder.js";
import { contains, FILLER, matchSpans, mergeSpans, REDACTED, replaceSpans, type Span } from "./spans.js";
import type { Secrets } from "./store.js";

export type { Disclosed };

/**
 * How the parts of a value are treated. A part that its shape does not name is the app's text, so a new field is safe.
 * - `ours`: our own word or a name from the manifest, which a password such as `admin` must not garble.
 * - `data`: the app's JSON, whose keys and numbers may be secrets too.
 * - `wording`: goes on a page, where a secret reads as its `replace` text does in the picture.
 * - `identity`: goes in the lock, where every secret reads `[redacted]`. This is the default.
 * A function treats the part by itself. A list has the shape of its items.
 */
export type Shape<Value> =
  | "ours"
  | "data"
  | Reading
  | ((value: Value, pass: Pass) => Value)
  | (Value extends readonly (infer Item)[] ? Shape<Item> : Value extends object ? Fields<Value> : never);

type Reading = "wording" | "identity";

/** `otherwise` holds for the fields that are not named. */
type Fields<Value> = { [Key in keyof Value]?: Shape<NonNullable<Value[Key]>> } & { otherwise?: Reading };

/** Treats a value in a shape. `revealed` are credentials that a picture shows on purpose. */
export type Pass = <Value>(value: Value, shape: Shape<Value>, revealed?: string[]) => Value;

/**
 * Returns a copy of a value without known secrets and recognisable credentials. Everything that is written or
 * printed passes here.
 */
export function disclose<Value>(
  value: Value,
  secrets: Secrets,
  shape: NoInfer<Shape<NonNullable<Value>>> = "identity",
): Disclosed<Value> {
  return discloseValue(value, shape, { secrets, reading: "identity", revealed: [] }) as Disclosed<Value>;
}

interface Scope {
  secrets: Secrets;
  reading: Reading;
  revealed: string[];
}

function discloseValue(value: unknown, shape: unknown, outer: Scope): unknown {
  if (shape === "ours" || value === undefined || value === null || value instanceof Uint8Array) return value;
  if (Array.isArray(value)) return value.map((item) => discloseValue(item, shape, outer));
  if (typeof shape === "function")
    return shape(value, (part: unknown, inner: unknown, revealed = outer.revealed) =>
      discloseValue(part, inner, { ...outer, revealed }),
    );
  const fields = (
    typeof shape === "object" ? shape : { otherwise: shape === "data" ? undefined : shape }
  ) as Fields<Record<string, unknown>>;
  const scope = { ...outer, reading: fields.otherwise ?? outer.reading };
  if (typeof value === "string") return withoutSecrets(value, scope);
  if (typeof value !== "object")
    return shape === "data" && scope.secrets.shownIn(String(value)) && typeof value === "number"
      ? REDACTED
      : value;
  return Object.fromEntries(
    Object.entries(value).map(([key, part]) =>
      shape === "data"
        ? [withoutSecrets(key, scope), discloseData(key, part, scope)]
        : [key, discloseValue(part, Object.hasOwn(fields, key) ? fields[key] : undefined, scope)],
    ),
  );
}

/** A key is the caption of its value, as `token` is in `{ "token": "…" }`. */
function discloseData(key: string, value: unknown, scope: Scope): unknown {
  const caption = `${key}: `;
  const named =
    typeof value === "string" &&
    findCredentials(caption + value).some(({ start, end }) => end - start === value.length);
  return named ? REDACTED : discloseValue(value, "data", scope);
}

const COVERED = new RegExp(`${FILLER}(?: ${FILLER})*`, "g");

function occurrences(text: string, wanted: string): Span[] {
  const spans: Span[] = [];
  for (let start = text.indexOf(wanted); start >= 0 && wanted; start = text.indexOf(wanted, start + 1))
    spans.push({ start, end: start + wanted.length });
  return spans;
}

function withoutSecrets(text: string, { secrets, reading, revealed }: Scope): string {
  const found: (Span & Partial<SecretSpan>)[] = [
    ...secrets.find(text),
    ...findCredentials(text),
    ...matchSpans(text, COVERED),
  ];
  if (found.length === 0) return text;
  const isWording = reading === "wording";
  // A value may pass here again when more is known, and what was put in the first time must stay as it is.
  const standIns = [
    REDACTED,
    ...(isWording ? secrets.known().flatMap(({ replacement }) => replacement ?? []) : []),
  ];
  const written = [...new Set(standIns)].flatMap((standIn) => occurrences(text, standIn));
  const isRevealed = ({ start, end, secret }: (typeof found)[number]): boolean =>
    isWording &&
    (!secret || !!secret.detected) &&
    revealed.some((shown) => shown.includes(text.slice(start, end)));
  const open = found.filter((span) => !isRevealed(span) && !written.some((outer) => contains(outer, span)));
  return replaceSpans(
    text,
    mergeSpans(open),
    ({ secret }) => (isWording ? secret?.replacement : undefined) ?? REDACTED,
  );
}

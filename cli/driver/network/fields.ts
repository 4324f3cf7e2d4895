import type { HeldRequest } from "./request.js";

/** More than this is a whole document being saved, whose keys follow the data. */
const MAX_FIELDS = 30;
const DEPTH = 3;
/** A key with digits or other marks is likely to be data, such as an id. */
const NAME = /^[a-z_$][a-z_$[\]-]{0,39}$/i;

/** The names of the fields that a write fills in, without their values; those of its query begin with `?`. */
export function writeFieldNames(request: HeldRequest): string[] | undefined {
  if (request.kind === "beacon") return undefined;
  const query = namesIn(Object.fromEntries(new URL(request.url).searchParams)).map((name) => `?${name}`);
  const fields = [...new Set([...query, ...namesIn(parseBody(request))])].sort();
  return fields.length <= MAX_FIELDS ? fields : undefined;
}

function parseBody({ headers, body = "" }: HeldRequest): unknown {
  if (headers["content-type"]?.includes("x-www-form-urlencoded"))
    return Object.fromEntries(new URLSearchParams(body));
  try {
    return JSON.parse(body);
  } catch {
    return undefined;
  }
}

function namesIn(data: unknown, depth = DEPTH): string[] {
  if (typeof data !== "object" || data === null || depth === 0) return [];
  if (Array.isArray(data)) return data.flatMap((each) => namesIn(each, depth - 1));
  return Object.entries(data).flatMap(([name, value]) => {
    if (!NAME.test(name) || value === "" || value === null || value === false) return [];
    const inner = namesIn(value, depth - 1).map((each) => `${name}.${each}`);
    return inner.length > 0 ? inner : name;
  });
}

import { isScalar, parseDocument } from "yaml";

export function isPlainMap(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function definedEntries(map: Record<string, unknown>): [string, unknown][] {
  return Object.entries(map).filter(([, value]) => value !== undefined);
}

/** A value as YAML on one line. `replaces` is the node whose quotes it takes over. */
export function inline(value: unknown, inFlow = true, replaces?: unknown): string {
  if (Array.isArray(value)) return `[${value.map((item) => inline(item)).join(", ")}]`;
  if (isPlainMap(value)) {
    const pairs = definedEntries(value).map(([key, inner]) => `${inline(key)}: ${inline(inner)}`);
    return pairs.length === 0 ? "{}" : `{ ${pairs.join(", ")} }`;
  }
  const style = isScalar(replaces) ? replaces.type : undefined;
  if (typeof value !== "string" || style === "QUOTE_DOUBLE" || /\p{C}/u.test(value))
    return JSON.stringify(value);
  if (style === "QUOTE_SINGLE") return `'${value.replaceAll("'", "''")}'`;
  return canGoBare(value, inFlow) ? value : JSON.stringify(value);
}

function canGoBare(text: string, inFlow: boolean): boolean {
  if (!/^[\p{L}\p{N}/]/u.test(text) || (inFlow && /[,[\]{}]/.test(text))) return false;
  const { contents, errors } = parseDocument(text);
  return errors.length === 0 && isScalar(contents) && contents.value === text;
}

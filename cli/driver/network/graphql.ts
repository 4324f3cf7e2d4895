import type { HeldRequest } from "./request.js";

/** A body with any other key belongs to some other API, such as one that saves a search's `query`. */
const KEYS = ["query", "variables", "operationName", "extensions", "id", "documentId"];

/**
 * Whether a request is read-only. A batch is when all its operations are. A persisted query has no text to check,
 * so it counts as a write.
 */
export async function isGraphqlQuery({ method, url, headers, body }: HeldRequest): Promise<boolean> {
  if (method !== "POST" || body === undefined) return false;
  // Some servers prefer the address's operation to the body's.
  const inAddress = new URL(url).searchParams;
  if (inAddress.has("query")) return false;
  const operations = operationsIn(body, headers["content-type"] ?? "");
  if (operations.length === 0) return false;
  for (const operation of operations) {
    if (!(await isReadOnly(operation, inAddress.get("operationName")))) return false;
  }
  return true;
}

function operationsIn(body: string, type: string): unknown[] {
  if (/^application\/graphql\s*(;|$)/i.test(type)) return [{ query: body }];
  try {
    return [JSON.parse(body)].flat();
  } catch {
    return /x-www-form-urlencoded/i.test(type) ? [Object.fromEntries(new URLSearchParams(body))] : [];
  }
}

async function isReadOnly(operation: unknown, nameInAddress: string | null): Promise<boolean> {
  if (typeof operation !== "object" || operation === null) return false;
  const { query, operationName } = operation as Record<string, unknown>;
  if (typeof query !== "string" || Object.keys(operation).some((key) => !KEYS.includes(key))) return false;
  const { parse } = await import("graphql/language/parser.js");
  try {
    const all = parse(query, { noLocation: true }).definitions.filter(
      (each) => each.kind === "OperationDefinition",
    );
    const chosen = all.filter(
      ({ name }) => !operationName || name?.value === operationName || name?.value === nameInAddress,
    );
    return chosen.length > 0 && chosen.every(({ operation: kind }) => kind !== "mutation");
  } catch {
    return false;
  }
}

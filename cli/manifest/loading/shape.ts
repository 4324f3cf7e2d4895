import { createRequire } from "node:module";
import type { ErrorObject, ValidateFunction } from "ajv";
import { packageFile } from "../package-file.js";
import type { Path } from "../project.js";
import { valueAt, type YamlFile } from "../yaml/yaml-file.js";
import { describeMismatches, type Fault, type Mismatch } from "./shape-messages.js";

export type SchemaName = "manual" | "chapter" | "flow";

// The build has ajv compile the committed schemas, which would otherwise take longer than all the checking.
const validators: Record<SchemaName, ValidateFunction> = createRequire(import.meta.url)(
  packageFile("dist/validators.cjs"),
);

/** Checks a file against its schema. Values with only one possible meaning are first coerced, in `yaml.value`. */
export function shapeFaults(yaml: YamlFile, schema: SchemaName): Fault[] {
  const validate = validators[schema];
  if (validate(yaml.value)) return [];
  const mismatches = (validate.errors ?? [])
    .filter(({ keyword }) => keyword !== "if")
    .map((error): Mismatch => ({ ...error, path: errorPath(error, yaml.value) }));
  const coerced = mismatches.filter((mismatch) => coerce(yaml, mismatch));
  return coerced.length > 0 ? shapeFaults(yaml, schema) : describeMismatches(yaml, mismatches);
}

function errorPath({ instancePath }: ErrorObject, value: unknown): Path {
  const keys = instancePath.split("/").slice(1);
  const path: (string | number)[] = [];
  for (const key of keys) {
    const inList = Array.isArray(valueAt(value, path));
    path.push(inList ? Number(key) : key.replaceAll("~1", "/").replaceAll("~0", "~"));
  }
  return path;
}

function coerce(yaml: YamlFile, mismatch: Mismatch): boolean {
  const meant = coercedValue(yaml, mismatch);
  const key = mismatch.path.at(-1);
  if (typeof meant !== "string" || key === undefined) return false;
  (valueAt(yaml.value, mismatch.path.slice(0, -1)) as Record<string, unknown>)[key] = meant;
  return true;
}

/** `007` where text belongs means those three letters, and `Click` means `click`. */
function coercedValue(yaml: YamlFile, { keyword, params, data, path }: Mismatch): unknown {
  if (keyword === "type" && params.type === "string") {
    const scalar = typeof data === "number" || (typeof data === "boolean" && path.at(-1) !== "say");
    return scalar ? yaml.written(path) : undefined;
  }
  if (typeof data !== "string") return undefined;
  const choices: unknown[] = params.allowedValues ?? [params.allowedValue ?? []].flat();
  return choices.find((choice) => String(choice).toLowerCase() === data.toLowerCase());
}

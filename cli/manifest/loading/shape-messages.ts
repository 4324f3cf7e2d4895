import type { ErrorObject } from "ajv";
import type { Code } from "../../report/codes.js";
import { error, type Problem } from "../../report/problem.js";
import type { Path } from "../project.js";
import { advice, closestWord } from "../suggest.js";
import type { YamlFile } from "../yaml/yaml-file.js";

export type Mismatch = ErrorObject & { path: Path };

/** One mistake. `paths` are the values that it makes untrustworthy. */
export interface Fault {
  problem: Problem;
  paths: Path[];
}

const typeNames: Record<string, string> = {
  string: "text",
  number: "a number",
  integer: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "a map of keys and values",
};

/** Words that other tools use for what we call something else. */
const otherNames: Record<string, string> = {
  navigate: "goto",
  visit: "goto",
  open: "goto",
  tap: "click",
  store: "remember",
  extract: "remember",
  ctrl: "Control",
  cmd: "Meta",
  command: "Meta",
  setup: "given",
  doubleclick: "dblclick",
  input: "fill",
  assert: "expect",
  sleep: "wait",
  shot: "screenshot",
  capture: "screenshot",
  "data-testid": "testid",
  annotations: "annotate",
  mask: "redact",
  subheading: "heading",
  vars: "variables",
  template: "wordTemplate",
};

const headingAdvice = 'For a subheading, add "heading: …" to the first step below it.';

const targetKeys = ["role", "label", "placeholder", "text", "css", "hasText", "within", "nth", "selector"];

export function describeMismatches(yaml: YamlFile, mismatches: Mismatch[]): Fault[] {
  const faults = mismatches.map((mismatch) => ({ mismatch, ...toFault(yaml, mismatch) }));
  // A misspelt key is also a missing one, and a value of the wrong type also fails the checks after that.
  const explained = new Set<string>();
  const first = faults.filter(({ mismatch }) => mismatch.keyword !== "required");
  return [...first, ...faults.filter(({ mismatch }) => mismatch.keyword === "required")].filter(
    ({ paths }) => {
      const fresh = !explained.has(JSON.stringify(paths[0]));
      for (const path of paths) explained.add(JSON.stringify(path));
      return fresh;
    },
  );
}

function toFault(yaml: YamlFile, mismatch: Mismatch): Fault {
  const { keyword, params, path } = mismatch;
  if (keyword === "additionalProperties") return unknownKey(yaml, mismatch);
  if (keyword === "required") return missingKey(yaml, mismatch);
  const fault = (code: Code, message: string, suggestion?: string) => ({
    problem: error(code, message, { ...yaml.locate(path), suggestion }),
    paths: [path],
  });
  const choices: string[] | undefined = params.allowedValues;
  if (!choices || typeof mismatch.data !== "string") {
    return fault("INVALID_VALUE", `${describePath(path)} ${wrongValue(yaml, mismatch)}`);
  }
  const suggestion = meantFor(mismatch.data, choices);
  const action = path.at(-1) === "action";
  if (action && /^((sub)?head(ing|er)|subtitle|section|title)$/i.test(mismatch.data))
    return fault("UNKNOWN_ACTION", `There is no action "${mismatch.data}". ${headingAdvice}`);
  const what = action
    ? `There is no action "${mismatch.data}".`
    : `${describePath(path)} cannot be "${mismatch.data}".`;
  return fault(
    action ? "UNKNOWN_ACTION" : "INVALID_VALUE",
    `${what} ${advice(suggestion, choices)}`,
    suggestion,
  );
}

function meantFor(word: string, choices: string[]): string | undefined {
  return choices.find((choice) => choice === otherNames[word.toLowerCase()]) ?? closestWord(word, choices);
}

function missingIn(schema: Mismatch["parentSchema"], given: object): string[] {
  return (schema?.required ?? []).filter((name: string) => !(name in given));
}

function unknownKey(yaml: YamlFile, { params, parentSchema, data, path }: Mismatch): Fault {
  const key: string = params.additionalProperty;
  const given = data as Record<string, unknown>;
  const free = Object.keys(parentSchema?.properties ?? {}).filter((name) => !(name in given));
  const missing = missingIn(parentSchema, given);
  const misplaced = targetKeys.includes(key) && free.includes("target") && free.includes("testid");
  const spilt = given[key] === null && yaml.written([...path, key]) === null;
  const suggestion = misplaced
    ? undefined
    : (meantFor(key, free) ?? (missing.length === 1 ? missing[0] : undefined));
  const owner = typeof given.action === "string" ? `A ${given.action} step` : describePath(path);
  const hint = misplaced
    ? `Name the element with target: { ${key === "selector" ? "css" : key}: … }.`
    : spilt && !suggestion
      ? "Inside { … }, text that holds a comma needs quotes."
      : advice(suggestion, Object.keys(parentSchema?.properties ?? {}));
  const position = yaml.locate([...path, key], "key");
  return {
    problem: error("UNKNOWN_KEY", `${owner} has no key "${key}". ${hint}`, { ...position, suggestion }),
    paths: [key, suggestion ?? key, ...(misplaced ? [...targetKeys, "name"] : [])].map((name) => [
      ...path,
      name,
    ]),
  };
}

function missingKey(yaml: YamlFile, { params, parentSchema, data, path }: Mismatch): Fault {
  const key: string = params.missingProperty;
  const given = data as Record<string, unknown>;
  const missing = missingIn(parentSchema, given);
  const paths = missing.map((name) => [...path, name]);
  const misspelt = key === "action" ? Object.keys(given).find((name) => closestWord(name, [key])) : undefined;
  if (misspelt !== undefined) {
    const details = { ...yaml.locate([...path, misspelt], "key"), suggestion: key };
    return {
      problem: error("UNKNOWN_KEY", `A step has no key "${misspelt}". ${advice(key, [])}`, details),
      paths,
    };
  }
  const owner = typeof given.action === "string" ? `A ${given.action} step` : describePath(path);
  const named = missing.map((name) => `"${name}"`);
  const about =
    key === "action" && "heading" in given
      ? headingAdvice
      : (missing.length === 1 && parentSchema?.properties?.[key]?.description) || "";
  return {
    problem: error(
      "MISSING_KEY",
      `${owner} needs ${named.join(" and ")}. ${about}`.trim(),
      yaml.locate(path),
    ),
    paths,
  };
}

function wrongValue(yaml: YamlFile, { keyword, params, data, path }: Mismatch): string {
  if (data === null) return emptyValue(yaml, path);
  if (keyword === "minItems" || keyword === "minLength" || keyword === "minProperties") return "is empty.";
  if (keyword === "enum") return `must be one of: ${params.allowedValues.join(", ")}.`;
  if (params.comparison) return `must be ${bounds[params.comparison]} ${params.limit}.`;
  const wanted = alternatives[String(path.at(-1))] ?? typeNames[params.type] ?? params.allowedValue;
  const found =
    typeof data === "object" ? typeNames[Array.isArray(data) ? "array" : "object"] : shorten(data);
  const hint =
    params.type === "string" && Array.isArray(data) ? " Text that starts with [ needs quotes." : "";
  return `must be ${wanted}, not ${found}.${hint}`;
}

const bounds: Record<string, string> = { ">=": "at least", "<=": "at most", ">": "above", "<": "below" };
const alternatives: Record<string, string> = {
  say: "text or false",
  writes: "none or a list such as [{ request: POST /api/items }]",
};

function emptyValue(yaml: YamlFile, path: Path): string {
  if (path.length === 0) return "is empty.";
  const { source, column } = yaml.locate(path);
  if (/^[^:]*:\s+#\S/.test(source.slice(column - 1)))
    return "has no value: # starts a comment, so put quotes around it.";
  const written = yaml.written(path);
  if (written) return `has no value: YAML reads ${written} as nothing, so put quotes around it.`;
  return written === null
    ? "has no value. Text that starts with { or holds a comma needs quotes."
    : "has no value.";
}

function describePath(path: Path): string {
  const [last, parent] = [path.at(-1), path.at(-2)];
  if (typeof last === "string") return `"${last}"`;
  if (last === undefined) return "The file";
  return parent === undefined || parent === "steps" ? `Step ${last + 1}` : `Entry ${last + 1} of "${parent}"`;
}

function shorten(value: unknown): string {
  const text = typeof value === "string" ? JSON.stringify(value) : String(value);
  return text.length > 60 ? `${text.slice(0, 60)}…` : text;
}

import { Document, isMap, isSeq, visit } from "yaml";
import { isRemark } from "../../manifest/actions/index.js";
import { formatVariable, parseVariables, type Variable } from "../../manifest/variables.js";
import { type Problem, warning } from "../../report/problem.js";
import { findCredentials } from "../../secrets/credentials.js";
import { disclose } from "../../secrets/disclose.js";
import type { Secrets } from "../../secrets/store.js";

/** The prefix of the variables that replace typed secrets. Agents may read them, as they are set for manualwright alone. */
export const OUR_VARIABLES = "MANUALWRIGHT_SECRET_";

/** Keys whose values are the project's own names. A password such as `admin` must not garble them. */
const NAMES = new Set(
  "action testid role css flow needs variants key request state file kind window dialog style as modifiers".split(
    " ",
  ),
);
const EXPANDED = new Set([
  "text",
  "value",
  "url",
  "start",
  "answer",
  "clipboard",
  "contains",
  "json",
  "form",
  "headers",
]);

/** For a chapter that an agent saves. `variables` are those that it may read. */
export function withoutSecrets(
  chapter: object,
  { id, secrets, variables }: { id: string; secrets: Secrets; variables: Set<string> },
): { chapter: object; problems: Problem[] } {
  const invented = new Map<string, string>();
  const variableFor = (secret: string): string => {
    const permitted = [...variables].find((name) => process.env[name.slice(2, -1)] === secret);
    if (permitted) return permitted;
    const name = `${OUR_VARIABLES}${id.toUpperCase().replaceAll("-", "_")}_${invented.size + 1}`;
    if (!invented.has(secret)) invented.set(secret, name);
    return `\${${invented.get(secret)}}`;
  };
  const cleaned = replaceSecrets(chapter, secrets, variableFor);
  const problems = [...invented.values()].map((name) =>
    warning(
      "SECRET_REPLACED",
      `A secret was saved as \${${name}}. Set that variable to it before the chapter runs.`,
      { chapter: id },
    ),
  );
  return { chapter: cleaned, problems };
}

/** Puts a variable where a secret was typed, and takes secrets out of all other text. */
export function replaceSecrets<Part extends object>(
  part: Part,
  secrets: Secrets,
  variableFor: (secret: string) => string,
): Part {
  const outsideVariables = (text: string, change: (piece: string) => string): string =>
    parseVariables(text)
      .map((part) => (typeof part === "string" ? change(part) : withoutSecretDefault(part, change)))
      .join("");
  const secretsIn = (text: string): string[] => {
    const credentials = findCredentials(text).map(({ start, end }) => text.slice(start, end));
    return [...secrets.find(text).flatMap(({ secret }) => secret.text ?? []), ...credentials].sort(
      (a, b) => b.length - a.length,
    );
  };
  const replaced = (text: string): string =>
    secretsIn(text).reduce(
      (done, secret) => outsideVariables(done, (piece) => piece.replaceAll(secret, variableFor)),
      text,
    );
  const clean = (value: unknown, expanded: boolean): unknown => {
    if (typeof value === "number" && expanded && secrets.shownIn(String(value)))
      return clean(String(value), true);
    if (typeof value === "string")
      return outsideVariables(expanded ? replaced(value) : value, (piece) => disclose(piece, secrets));
    if (Array.isArray(value)) return value.map((item) => clean(item, expanded));
    if (typeof value !== "object" || value === null) return value;
    const isNote = isRemark(value);
    return Object.fromEntries(
      Object.entries(value).map(([key, inner]) => {
        if (key === "input") return [key, disclose(inner, secrets, "data")];
        return [key, NAMES.has(key) ? inner : clean(inner, expanded || (EXPANDED.has(key) && !isNote))];
      }),
    );
  };
  return clean(part, false) as Part;
}

function withoutSecretDefault(variable: Variable, change: (piece: string) => string): string {
  const { written, fallback = "" } = variable;
  return change(fallback) === fallback ? written : formatVariable(variable);
}

/** Laid out as a person would: one line a step, but for pictures. */
export function chapterText(chapter: object): string {
  return `# yaml-language-server: $schema=schema.json\n${layOut(chapter)}`;
}

/** A chapter, or a list of steps. */
export function layOut(part: object): string {
  const document = new Document(part, { aliasDuplicateObjects: false });
  const inOneLine = (
    node: { flow?: boolean; items: unknown[]; get(key: string): unknown },
    parent: unknown,
  ): void => {
    const isList =
      isSeq(node) && node.items.every((item) => typeof item === "object" && item !== null && "items" in item);
    const isPicture = node.get("action") === "screenshot" && node.items.length > 1;
    node.flow = parent !== document && !isList && !isPicture;
  };
  visit(document, { Collection: (_key, node, path) => inOneLine(node, path.at(-1)) });
  const outcome = document.get("outcome");
  if (isMap(outcome)) outcome.flow = false;
  return document.toString({ lineWidth: 0 });
}

import {
  type Alias,
  type Document,
  isMap,
  isNode,
  isScalar,
  isSeq,
  Lexer,
  Parser,
  parseDocument,
  visit,
  type YAMLError,
} from "yaml";
import type { Code } from "../../report/codes.js";
import { fail, type Position } from "../../report/problem.js";
import { limits } from "../limits.js";
import type { Path } from "../project.js";
import { cleanText, positionIn } from "./text-file.js";

export interface YamlFile {
  file: string;
  value: unknown;
  /** The place of the value at `path`, or of its key, or else of its nearest parent that exists. */
  locate(path: Path, part?: "key"): Position & { source: string };
  /** The scalar at `path` letter for letter, such as `007` where the value is 7. */
  written(path: Path): unknown;
}

export const yamlOptions = {
  schema: "core",
  merge: true,
  stringKeys: true,
  prettyErrors: false,
  logLevel: "error",
} as const;

/** A shorter text is parsed in no time, however deep it is. */
const QUICK_LENGTH = 8000;

/** Throws a Failure with the first syntax error only, since the later ones mostly follow from it. */
export function parseYaml(file: string, saved: string): YamlFile {
  const text = cleanText(saved);
  if (text.length > QUICK_LENGTH) refuseDeepNesting(file, text);
  const document = parseDocument(text, yamlOptions);
  const fault = document.errors[0] ?? document.warnings.find(({ code }) => code === "TAG_RESOLVE_FAILED");
  if (fault) refuseSyntax(file, text, fault);
  let literal: unknown;
  return {
    file,
    value: plainValue(file, text, document),
    locate: (path, part) => positionIn(file, text, findOffset(document.contents, path, part)),
    written(path) {
      literal ??= literalValue(document);
      return valueAt(literal, path);
    },
  };
}

export function valueAt(value: unknown, path: Path): unknown {
  return path.reduce((inner, key) => (inner as Record<string, unknown> | undefined)?.[key], value);
}

/** Stops at the first level past the limit, where a whole parse would go on for many seconds. */
function refuseDeepNesting(file: string, text: string): void {
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(text)) {
    Array.from(parser.next(lexeme));
    // The stack also holds the document and the scalar that is being read.
    if (parser.stack.length > limits.nesting + 2)
      fail("LIMIT_EXCEEDED", tooDeep, { ...positionIn(file, text, parser.offset), source: undefined });
  }
}

function refuseSyntax(file: string, text: string, fault: YAMLError): never {
  const conflict = text.search(/^<{7} /m);
  const position = positionIn(file, text, conflict < 0 ? fault.pos[0] : conflict);
  if (conflict >= 0) fail("YAML_SYNTAX", "The file has merge-conflict marks. Finish the merge.", position);
  if (fault.code === "RESOURCE_EXHAUSTION")
    fail("LIMIT_EXCEEDED", tooDeep, { ...position, source: undefined });
  return fail("YAML_SYNTAX", explainSyntaxError(fault, position), position);
}

const aliasBomb = `Aliases expand to more than the limit of ${limits.aliases} copies, as in an alias bomb.`;
const tooDeep = `Values are nested more than ${limits.nesting} deep, or an alias holds itself.`;

function explainSyntaxError(
  { code, message }: YAMLError,
  { source, column }: Position & { source: string },
): string {
  if (code === "TAB_AS_INDENT" || /^ *\t/.test(source))
    return "This line is indented with a tab. Use spaces.";
  if (/^ *[\u00a0\u3000]/.test(source))
    return "This line is indented with a non-breaking or full-width space. Use plain ones.";
  if (/^[ -]*[\w-]+(:[\u00a0\u3000]|：)/.test(source))
    return "A key must be followed by a plain colon and a plain space, not a full-width or non-breaking one.";
  if (source.startsWith("```")) return "This is a Markdown code fence, not YAML. Remove it.";
  if (code === "MULTIPLE_DOCS") return "A second YAML document starts here. A file holds one.";
  if (code === "DUPLICATE_KEY") {
    return `The key "${source.slice(column - 1).split(":")[0]}" is repeated. Remove the duplicate.`;
  }
  if (/[{,].*: [^"']*\$\{/.test(source))
    return 'Inside { … }, text that holds ${NAME} needs quotes: "${NAME}".';
  if (code === "NON_STRING_KEY") return "Text that starts with {{ needs quotes.";
  const quotable = ["BLOCK_AS_IMPLICIT_KEY", "BAD_SCALAR_START", "TAG_RESOLVE_FAILED", "UNEXPECTED_TOKEN"];
  const hint = ' Text that holds ": " or starts with punctuation needs quotes.';
  return `This is not valid YAML: ${message}.${quotable.includes(code) ? hint : ""}`;
}

function plainValue(file: string, text: string, document: Document): unknown {
  const aliases = /&\S/.test(text) ? aliasesIn(document) : [];
  const refuse = (code: Code, message: string, alias = aliases[0]) =>
    fail(code, message, positionIn(file, text, alias?.range?.[0] ?? 0));
  if (aliases.length > limits.aliases) refuse("LIMIT_EXCEEDED", aliasBomb);
  let value: unknown;
  try {
    value = document.toJS({ maxAliasCount: limits.aliases });
  } catch (thrown) {
    const { message } = thrown as Error;
    if (thrown instanceof RangeError) refuse("LIMIT_EXCEEDED", tooDeep);
    if (message.startsWith("Excessive alias")) refuse("LIMIT_EXCEEDED", aliasBomb);
    const loose = aliasesIn(document).find(({ source }) => message.endsWith(`: ${source}`));
    const cause =
      loose && `*${loose.source} is an alias with no anchor. Text that starts with * needs quotes.`;
    refuse("YAML_SYNTAX", cause ?? `This is not valid YAML: ${message}.`, loose);
  }
  return isDeeperThan(value, limits.nesting) ? refuse("LIMIT_EXCEEDED", tooDeep) : value;
}

function aliasesIn(document: Document): Alias[] {
  const aliases: Alias[] = [];
  visit(document, { Alias: (_key, alias) => void aliases.push(alias) });
  return aliases;
}

function isDeeperThan(value: unknown, depth: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return depth === 0 || Object.values(value).some((inner) => isDeeperThan(inner, depth - 1));
}

function literalValue(document: Document): unknown {
  const copy = document.clone();
  visit(copy, {
    Scalar: (key, scalar) => {
      if (key !== "key") scalar.value = scalar.source;
    },
  });
  return copy.toJS({ maxAliasCount: -1 });
}

function findOffset(node: unknown, [first, ...rest]: Path, part?: "key"): number {
  const own = (isNode(node) && node.range?.[0]) || 0;
  if (first === undefined) return own;
  if (isSeq(node)) return node.items[Number(first)] ? findOffset(node.items[Number(first)], rest, part) : own;
  const pair = isMap(node) && node.items.find(({ key }) => String(key) === String(first));
  if (!pair) return own;
  const empty = !pair.value || (isScalar(pair.value) && pair.value.value === null);
  return empty || (part === "key" && rest.length === 0)
    ? findOffset(pair.key, [])
    : findOffset(pair.value, rest, part);
}

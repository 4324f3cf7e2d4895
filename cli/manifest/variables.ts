/**
 * The one reader of `${…}`. A variable is `${NAME}` or `${SOURCE:NAME}`, either with an optional `:-default`.
 * `${$}` is a dollar sign, for a text that would otherwise read as a variable. A new source is one entry here, and one reader in `Secrets.expand`.
 */
const SOURCES = {
  /** Has no prefix. */
  secret: { readsEnvironment: true },
  plain: { readsEnvironment: true },
  /** The one-time code for the seed in that variable. */
  totp: { readsEnvironment: true },
  /** What a `remember` step has read. */
  var: { readsEnvironment: false },
  /** `${$}`. */
  dollar: { readsEnvironment: false },
} satisfies Record<string, { readsEnvironment: boolean }>;

export type VariableSource = keyof typeof SOURCES;

export interface Variable {
  source: VariableSource;
  name: string;
  fallback?: string;
  /** As it stands in the text. */
  written: string;
}

const DOLLAR = "${$}";
const PREFIXES = Object.keys(SOURCES).filter((source) => source !== "secret" && source !== "dollar");
const VARIABLE = new RegExp(
  `\\$\\{(?:\\$|(?:(${PREFIXES.join("|")}):)?([A-Za-z_]\\w*)(?::-([^}]*))?)\\}`,
  "g",
);

/** A text as its literal pieces and its variables, in order. */
export function parseVariables(text: string): (string | Variable)[] {
  const parts: (string | Variable)[] = [];
  let end = 0;
  for (const { 0: written, 1: prefix = "secret", 2: name = "", 3: fallback, index } of text.matchAll(
    VARIABLE,
  )) {
    const source = written === DOLLAR ? "dollar" : (prefix as VariableSource);
    parts.push(text.slice(end, index), { source, name, fallback, written });
    end = index + written.length;
  }
  return [...parts, text.slice(end)].filter((part) => part !== "");
}

export function replaceVariables(text: string, replace: (variable: Variable) => string): string {
  return parseVariables(text)
    .map((part) => (typeof part === "string" ? part : replace(part)))
    .join("");
}

/** Writes a text so that nothing in it reads as a variable. */
export function escapeVariables(text: string): string {
  return text.replace(VARIABLE, (written) => written.replaceAll("${", () => `${DOLLAR}{`));
}

/** The variables in a text, or in the texts of a list or a map at any depth. */
export function findVariables(value: unknown): Variable[] {
  if (typeof value === "string")
    return parseVariables(value).flatMap((part) =>
      typeof part === "string" || part.source === "dollar" ? [] : part,
    );
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(findVariables) : [];
}

/** `${NAME}` or `${SOURCE:NAME}`, without a default. */
export function formatVariable({ source, name }: Pick<Variable, "source" | "name">): string {
  return `\${${source === "secret" ? "" : `${source}:`}${name}}`;
}

export function readsEnvironment({ source }: Variable): boolean {
  return SOURCES[source].readsEnvironment;
}

/** As in a shell, the default also stands in for an empty value. */
export function environmentValue({ name, fallback }: Variable): string | undefined {
  return fallback === undefined ? process.env[name] : process.env[name] || fallback;
}

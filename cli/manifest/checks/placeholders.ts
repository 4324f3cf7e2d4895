import type { ManualFile } from "../schema/manual.js";
import { advice, closestWord } from "../suggest.js";
import { findPlaceholders, SNIPPET_PREFIX } from "../wording/placeholders.js";
import type { WordsAt } from "../words.js";
import type { YamlCursor } from "../yaml/cursor.js";
import type { DeclaredNames } from "./known.js";

/** The names that `variables`, `snippets` and the variants' own variables define. */
export function checkSharedWording(manual: ManualFile, place: YamlCursor, known: DeclaredNames): void {
  for (const key of ["variables", "snippets"] as const) {
    for (const name of known[key] ?? []) {
      const at = place.below(key, name);
      const reason = !/^[\p{L}\p{N}_-]+$/u.test(name)
        ? "may hold only letters, digits, - and _"
        : key === "variables" && name === "steps" && "is taken: {{steps}} places a chapter's steps";
      if (reason) at.error("INVALID_NAME", `The name "${name}" ${reason}. Choose another.`, at.keyAt());
    }
  }
  for (const variant of known.variants ?? []) {
    const at = place.below("variants", variant, "variables");
    if (!at.hasValidType() || !known.variables) continue;
    for (const name of Object.keys(manual.variants?.[variant]?.variables ?? {})) {
      if (known.variables.includes(name)) continue;
      const suggestion = closestWord(name, known.variables);
      const hint = suggestion
        ? advice(suggestion, [])
        : "Give it a value under the manual's `variables` too.";
      const details = { ...at.below(name).keyAt(), suggestion };
      at.error("UNKNOWN_REFERENCE", `The other editions have no variable "${name}". ${hint}`, details);
    }
  }
  if (manual.version !== undefined && place.below("version").isValid()) {
    const kind = { path: ["version"], wording: true, markdown: false };
    checkPlaceholders(manual.version, kind, place.below("version"), known);
  }
}

/** The `{{…}}` of one text in a YAML file. In a manual without variables, other braces are plain text. */
export function checkPlaceholders(
  text: string,
  { path, wording, markdown }: Omit<WordsAt, "words">,
  place: YamlCursor,
  { variables, snippets }: DeclaredNames,
): void {
  const refuse = (message: string) => place.error("INVALID_VALUE", message);
  for (const { name, inCode } of findPlaceholders(text, markdown)) {
    const isVariable = variables?.includes(name) ?? false;
    const isSnippet = name.startsWith(SNIPPET_PREFIX);
    if (!wording) {
      const message = `{{${name}}} is not filled in here: variables are for the manual's wording, and this text is used as written.`;
      if (isVariable) place.warn("INVALID_VALUE", message);
    } else if (path.at(-2) === "variables") {
      if (isVariable || isSnippet) refuse(`A variable cannot hold {{${name}}}. Write its text out.`);
    } else if (isSnippet && !inCode) {
      if (path[0] === "snippets") refuse(`A snippet cannot hold {{${name}}}. Use the two side by side.`);
      else if (markdown) place.refer("snippet", name.slice(SNIPPET_PREFIX.length), snippets);
      else refuse(`{{${name}}} is Markdown, and this is one line of plain text. Use a variable here.`);
    } else if (!inCode && !isVariable) {
      if (snippets?.includes(name)) {
        const suggestion = SNIPPET_PREFIX + name;
        place.error("UNKNOWN_REFERENCE", `"${name}" is a snippet. Write {{${suggestion}}}.`, { suggestion });
      } else if (variables?.length) place.refer("variable", name, variables);
    }
  }
}

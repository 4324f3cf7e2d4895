import { type Edition, inLocale } from "../edition.js";
import type { Chapter, Path } from "../project.js";
import type { ManualFile } from "../schema/manual.js";
import type { Step } from "../schema/step.js";
import type { Words } from "../schema/values.js";
import { wordsIn } from "../words.js";
import { replacePlaceholders, SNIPPET_PREFIX } from "./placeholders.js";

/** By name. A variant's variables come before the manual's. */
function textVariables(manual: ManualFile, { variant = "" }: Edition): Map<string, Words> {
  return new Map(Object.entries({ ...manual.variables, ...manual.variants?.[variant]?.variables }));
}

/** Literal wording, such as a title, in the edition's language and with its variables filled in. */
export function fillText(words: Words, manual: ManualFile, edition: Edition): string {
  const variables = textVariables(manual, edition);
  return replacePlaceholders(inLocale(words, edition), false, ({ name }) =>
    inLocale(variables.get(name), edition),
  );
}

/** A snippet is Markdown. A variable is literal text, also in code and in the address of a link. */
function fillMarkdown(words: Words, manual: ManualFile, edition: Edition): string {
  const variables = textVariables(manual, edition);
  const snippets = new Map(Object.entries(manual.snippets ?? {}));
  const written = inLocale(words, edition);
  const whole = replacePlaceholders(written, true, ({ name, offset, inCode }) => {
    if (inCode || !name.startsWith(SNIPPET_PREFIX)) return undefined;
    // Its further lines stay inside the list item or quotation where it begins.
    const [markers = ""] = /^(?:[ \t>]|(?:[-*+]|\d+[.)]) )*/.exec(lineBefore(written, offset)) ?? [];
    return inLocale(snippets.get(name.slice(SNIPPET_PREFIX.length)), edition)
      ?.trim()
      .replaceAll("\n", `\n${markers.replace(/[^\t>]/g, " ")}`);
  });
  return replacePlaceholders(whole, true, ({ name, offset, inCode }) => {
    const value = inLocale(variables.get(name), edition)
      ?.trim()
      .replace(/\s*\n\s*/g, " ");
    if (value === undefined || inCode) return value;
    const before = lineBefore(whole, offset);
    if (/(\]\(|\]: *)[^\s)]*$/.test(before)) return value.replace(/[\s()<>\\]/g, percentEncode);
    // A bare address takes no backslash escapes.
    if (/(https?:\/\/|www\.)\S*$/.test(before) || /^https?:\/\/[^\s<>]+$/.test(value)) return value;
    return escapeMarkdown(value);
  });
}

function lineBefore(text: string, offset: number): string {
  return text.slice(text.lastIndexOf("\n", offset) + 1, offset);
}

function percentEncode(sign: string): string {
  return Buffer.from(sign).toString("hex").toUpperCase().replace(/../g, "%$&");
}

export function escapeMarkdown(value: string): string {
  return value.replace(/[\\`*_[\]<>&|~#]|^[-+=]|(?<=^\d+)[.)](?= |$)/g, "\\$&");
}

/**
 * The chapter as one edition reads: its wording and prose in that language, with variables and snippets
 * filled in. What is sent to the app or looked for in it stays as written.
 */
export function fillWording(chapter: Chapter, manual: ManualFile, edition: Edition): Chapter {
  const fill = <Holder>(holder: Holder): Holder =>
    wordsIn(holder)
      .filter(({ wording }) => wording)
      .reduce(
        (filled, { path, words, markdown }) =>
          withValue(filled, path, (markdown ? fillMarkdown : fillText)(words, manual, edition)) as Holder,
        holder,
      );
  const { title, section, intro, outcome, plan } = chapter;
  // The steps of a flow are recognised by sharing one `via` object.
  const uses = new Map<Step | undefined, Step | undefined>(plan.map(({ via }) => [via, fill(via)]));
  const prose = proseFor(chapter, edition);
  return {
    ...chapter,
    ...fill({ title, section, intro, outcome }),
    plan: plan.map((planned) => ({ ...planned, step: fill(planned.step), via: uses.get(planned.via) })),
    prose: prose ? { [edition.locale]: { ...prose, text: fillMarkdown(prose.text, manual, edition) } } : {},
  };
}

/** Where prose is all that a chapter has, another language's stands in for a missing translation. */
function proseFor({ prose, plan, intro }: Chapter, { locale, fallback }: Edition) {
  if (plan.length > 0 || intro !== undefined) return prose[locale];
  return prose[locale] ?? prose[fallback] ?? Object.values(prose)[0];
}

/** A copy that has another value at a path. */
export function withValue(holder: unknown, [key, ...rest]: Path, value: Words): unknown {
  if (key === undefined) return value;
  const inner = withValue(Reflect.get(holder as object, key), rest, value);
  return Array.isArray(holder) ? holder.with(Number(key), inner) : { ...(holder as object), [key]: inner };
}

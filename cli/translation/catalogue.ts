import { manualLocales } from "../manifest/edition.js";
import { listFolder, YAML } from "../manifest/folder.js";
import type { Project } from "../manifest/project.js";
import { findSentenceLanguage, type SentenceKey, sentenceKeys } from "../manifest/sentence-keys.js";
import { type WordsAt, wordsIn, wordsInManual } from "../manifest/words.js";
import { checkFile } from "../manifest/yaml/cursor.js";
import type { Edit } from "../manifest/yaml/edit.js";
import { readText } from "../manifest/yaml/text-file.js";
import { sourceSentence } from "../render/sentences/index.js";

/** One piece of the author's wording. */
export interface Wording {
  /** The chapter, flow or manual that it belongs to. It outlasts the renumbering of a file. */
  owner: string;
  key: string;
  source: string;
  translation?: string;
  hint?: string;
  /** Where the source is written, as `file:line`. */
  reference?: string;
  /** The file that holds the translation. */
  file: string;
  /** Absent for prose, whose translation is the whole file. */
  edit?(translation: string): Edit[];
}

/** All the wording of a manual, from its first locale into `locale`. */
export function createCatalogue(project: Project, locale: string): Wording[] {
  const { root, manual, origin, chapters } = project;
  const [first = "en"] = manualLocales(manual);
  const from = (owner: string, found: WordsAt[], at: Project["origin"]) =>
    found.filter(({ wording }) => wording).map((words) => toWording(owner, words, at, first, locale));
  const flows = listFolder(root, "manifest/flows", YAML).flatMap(({ file, stem }) => {
    const { value, place } = checkFile((name) => readText(root, name), file, "flow");
    return from(`flows/${stem}`, wordsIn(value), place);
  });
  const inChapters = chapters.flatMap(({ id, origin: at, plan: _plan, prose, ...written }) => {
    const own = from(`chapters/${id}`, wordsIn(written), at);
    const source = prose[first];
    if (!source) return own;
    const { file = `manifest/prose/${locale}/${id}.md`, text } = prose[locale] ?? {};
    const hint = "Markdown. Keep {{…}} and chapter: links as they are.";
    return [
      ...own,
      {
        owner: `chapters/${id}`,
        key: "prose",
        source: source.text,
        translation: text,
        hint,
        reference: source.file,
        file,
      },
    ];
  });
  const all = [
    ...from("manual", wordsInManual(manual), origin),
    ...inChapters,
    ...flows,
    ...listSentences(project, first, locale),
  ];
  return all.filter(({ source }) => source.trim() !== "");
}

function toWording(
  owner: string,
  { path, words, markdown }: WordsAt,
  at: Project["origin"],
  first: string,
  locale: string,
): Wording {
  const byLocale = typeof words === "string" ? { [first]: words } : words;
  const plainHint = JSON.stringify(words).includes("{{") ? "Keep {{…}} as it is." : undefined;
  return {
    owner,
    key: path.map((key) => (typeof key === "number" ? key + 1 : key)).join("."),
    source: byLocale[first] ?? Object.values(byLocale)[0] ?? "",
    translation: byLocale[locale],
    hint: markdown ? "Markdown. Keep {label}, {value}, {{…}} and chapter: links as they are." : plainHint,
    reference: `${at.file}:${at.at(...path).line}`,
    file: at.file,
    edit(value) {
      if (typeof words === "string" && locale === first) return [{ set: path, value }];
      const edit =
        typeof words === "string"
          ? { set: path, value: { [first]: words, [locale]: value } }
          : { set: [...path, locale], value };
      // Unfolding first gives a text of several lines room; unfolding after puts each language on its own line.
      return [{ unfold: path }, edit, { unfold: path }];
    },
  };
}

/** The generated sentences need a translator only where we have none, or where the manual has its own. */
function listSentences({ manual, origin }: Project, first: string, locale: string): Wording[] {
  const own = manual.sentences?.[locale] ?? {};
  const keys = Object.keys(sentenceKeys) as SentenceKey[];
  return keys
    .filter((key) => !findSentenceLanguage(locale) || key in own || key in (manual.sentences?.[first] ?? {}))
    .map((key) => ({
      owner: "sentences",
      key,
      source: sourceSentence(manual, first, key),
      translation: own[key],
      hint: "Generated text. Keep the words in braces, such as {label}, as they are.",
      file: origin.file,
      edit: (value) => [
        { unfold: ["sentences", locale] },
        { set: ["sentences", locale, key], value, block: true },
      ],
    }));
}

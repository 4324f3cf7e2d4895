import { existsSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { proseProblems } from "../manifest/checks/prose.js";
import { manualLocales } from "../manifest/edition.js";
import { loadProject } from "../manifest/load.js";
import type { Project } from "../manifest/project.js";
import { editYaml } from "../manifest/yaml/edit.js";
import { readText } from "../manifest/yaml/text-file.js";
import { command } from "../report/next.js";
import { Failure, fail, type Outcome, type Problem, warning } from "../report/problem.js";
import { createCatalogue } from "./catalogue.js";
import { ImportHistory, type Pair } from "./history.js";
import { localeNamed } from "./locale.js";
import { matchTranslations } from "./match.js";
import { readPo, type Translation } from "./po.js";

export interface Imported {
  locale: string;
  /** How many strings changed. */
  imported: number;
  written: string[];
}

/** Writes nothing unless the manual would still be valid. */
export async function importStrings(
  project: Project,
  cwd: string,
  file: string,
  { locale: named, force }: { locale?: string; force?: boolean },
): Promise<Outcome<Imported>> {
  const { language, translations } = readPo(cwd, file);
  const locale = chooseLocale(project, file, language, named);
  const { pairs, stale } = matchTranslations(createCatalogue(project, locale), translations);
  const changed = pairs.filter(({ wording, translation }) => wording.translation !== translation.text);
  const history = new ImportHistory(project.root, locale, resolve(cwd, file));
  const finished = changed.filter(({ translation }) => !translation.fuzzy);
  const outdated = force ? [] : finished.filter((pair) => history.isOutdated(pair));
  const ready = finished.filter((pair) => !outdated.includes(pair));
  const texts = editedFiles(project, locale, ready);
  await refuseErrors(project, texts, file);
  for (const [name, text] of Object.entries(texts)) {
    await mkdir(dirname(join(project.root, name)), { recursive: true });
    await writeFileAtomic(join(project.root, name), text);
  }
  await history.save(ready);
  const leftOut = ({ context, line }: Translation, reason: string) =>
    warning("STRING_SKIPPED", `${context} was left out: ${reason}.`, { file, line, column: 1, locale });
  const problems = [
    ...stale.map((each) => leftOut(each, "its source text has changed or gone since the export")),
    ...changed
      .filter((pair) => !finished.includes(pair))
      .map((pair) => leftOut(pair.translation, "it is marked fuzzy")),
    ...outdated.map(({ wording, translation }) => ({
      ...leftOut(translation, `${wording.file} has a newer translation, which only --force replaces`),
      next: [command("strings", "--import", file, "--locale", locale, "--force")],
    })),
  ];
  return { result: { locale, imported: ready.length, written: Object.keys(texts) }, problems };
}

function chooseLocale(project: Project, file: string, language?: string, named?: string): string {
  const [inFile, asked] = [language, named].map((name) => name && localeNamed(project, name));
  const next = [command("strings", "--help")];
  if (inFile && asked && inFile !== asked) {
    fail(
      "USAGE",
      `${file} says that its language is ${inFile}, not ${asked}. Correct its Language header or --locale.`,
      { next },
    );
  }
  return (
    asked ??
    inFile ??
    fail("USAGE", `${file} has no Language header. Name its language with --locale.`, { next })
  );
}

function editedFiles(
  { root, manual, origin }: Project,
  locale: string,
  pairs: Pair[],
): Record<string, string> {
  const texts: Record<string, string> = {};
  const current = (file: string) => texts[file] ?? (existsSync(join(root, file)) ? readText(root, file) : "");
  for (const {
    wording: { file, edit },
    translation: { text },
  } of pairs) {
    const before = current(file);
    texts[file] = edit
      ? editYaml(before, edit(text))
      : before.includes("\r\n")
        ? text.replaceAll("\n", "\r\n")
        : text;
  }
  const locales = manualLocales(manual);
  if (pairs.length > 0 && !locales.includes(locale)) {
    const edit = manual.locales
      ? { insert: ["locales", locales.length], value: locale }
      : { set: ["locales"], value: [...locales, locale] };
    texts[origin.file] = editYaml(current(origin.file), [edit]);
  }
  return texts;
}

async function refuseErrors(
  { root, manual, chapters }: Project,
  texts: Record<string, string>,
  from: string,
): Promise<void> {
  const known = {
    chapters: chapters.map(({ id }) => id),
    variables: Object.keys(manual.variables ?? {}),
    snippets: Object.keys(manual.snippets ?? {}),
  };
  // Loading finds prose by listing its folder, where a new file is not yet.
  const inNewProse = Object.entries(texts)
    .filter(([file]) => !existsSync(join(root, file)))
    .flatMap(([file, text]) =>
      proseProblems(file, text, known, chapters.find(({ id }) => file.endsWith(`/${id}.md`))?.plan),
    );
  const [first, ...others] = [...(await loadProject(root, texts)).problems, ...inNewProse]
    .filter(({ severity }) => severity === "error")
    .map(
      (problem): Problem => ({
        ...problem,
        message: `${problem.message} Nothing was imported: correct this text in ${from}.`,
        next: [command("strings", "--import", from)],
      }),
    );
  if (first) throw new Failure(first, ...others);
}

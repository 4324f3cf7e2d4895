import type { ChapterFile } from "../schema/chapter.js";
import { wordsIn } from "../words.js";
import { type Checked, validItems, type YamlCursor } from "../yaml/cursor.js";
import type { DeclaredNames } from "./known.js";
import { checkName } from "./names.js";
import { checkMocks, checkRequest } from "./values.js";
import { checkWords } from "./words.js";

/** A chapter's file, with what its name says. `order` is absent when the name has no number. */
export interface NamedChapter extends Checked<ChapterFile> {
  id: string;
  order?: number;
}

export function checkChapterFile(chapter: NamedChapter, known: DeclaredNames): void {
  const { value, place } = chapter;
  checkFileName(chapter);
  if (!place.hasValidType()) return;
  if (value.role !== undefined && place.below("role").isValid())
    place.below("role").refer("role", value.role, known.roles);
  for (const [variant, at] of validItems(value.variants, place.below("variants"))) {
    at.refer("variant", variant, known.variants && ["default", ...known.variants]);
  }
  for (const [need, at] of validItems(value.needs, place.below("needs")))
    checkNeed(chapter.id, need, at, known);
  for (const [{ request }, at] of validItems(
    value.writes === "none" ? [] : value.writes,
    place.below("writes"),
  )) {
    checkRequest(request, at.below("request"));
  }
  for (const entry of validItems(value.state, place.below("state"))) checkRequest(...entry);
  for (const [{ request, json, form }, at] of validItems(value.given, place.below("given"))) {
    if (/^[a-z]+\s+[^*]+$/i.test(request.trim())) checkRequest(request, at.below("request"));
    else
      at.below("request").error(
        "INVALID_VALUE",
        `"${request}" cannot be sent. Write a method and a path without *, such as POST /api/items.`,
      );
    if (json !== undefined && form !== undefined)
      at.below("form").error("INVALID_VALUE", 'A request has "json" or "form", not both.');
  }
  checkMocks(value.mocks, place.below("mocks"), known.root);
  checkWords(wordsIn(value), place, known);
}

/** A chapter without steps. `written` are the locales that have a prose file. */
export function checkProseOnly(
  { id, value, place }: NamedChapter,
  written: string[],
  known: DeclaredNames,
): void {
  const { locales = [] } = known;
  const file = (locale = "en") => `manifest/prose/${locale}/${id}.md`;
  if (value.intro === undefined && written.length === 0) {
    place.error(
      "MISSING_KEY",
      `The file needs "steps". For a chapter of prose alone, write ${file(locales[0])}.`,
    );
    return;
  }
  const stepKeys = ["start", "role", "needs", "given", "alone", "state", "mocks"] as const;
  const stray = Array.isArray(value.writes) ? "writes" : stepKeys.find((key) => key in value);
  if (stray) {
    const message = `"${stray}" applies to steps, and this chapter has none. Add "steps", or remove "${stray}".`;
    place.error("MISSING_KEY", message, place.below(stray).keyAt());
  }
  if (value.intro !== undefined) return;
  const standIn = written.find((locale) => locale === locales[0]) ?? written[0];
  for (const locale of locales.filter((each) => !written.includes(each)))
    place.warn("MISSING_TRANSLATION", `There is no ${file(locale)}, so ${standIn} stands in.`, { locale });
}

function checkFileName({ id, order, value, place }: NamedChapter): void {
  if (order === undefined) {
    const message = `A chapter's file name gives its order and its id. Rename this one to such as 10-${id}.yaml.`;
    place.error("CHAPTER_FILE_NAME", message);
    return;
  }
  checkName("chapter id", id, place);
  if (id.toLowerCase() === "index") {
    place.error(
      "INVALID_NAME",
      'The chapter id "index" would overwrite the table of contents. Rename the file.',
    );
  }
  for (const [key, named] of [
    ["id", id],
    ["order", order],
  ] as const) {
    if (value[key] === undefined || value[key] === named || !place.below(key).isValid()) continue;
    const message = `"${key}" is ${value[key]}, but the file name says ${named}. Make them agree, or remove the key.`;
    place.below(key).error("CHAPTER_FILE_NAME", message, { suggestion: String(named) });
  }
}

function checkNeed(id: string, need: string, place: YamlCursor, { chapters }: DeclaredNames): void {
  place.refer("chapter", need, chapters);
  if (need === id) place.error("CHAPTER_ORDER", "A chapter cannot need itself.");
  else if (chapters.indexOf(need) > chapters.indexOf(id)) {
    place.error(
      "CHAPTER_ORDER",
      `"${need}" comes later, and a chapter can need only earlier ones. Renumber one of the files.`,
    );
  }
}

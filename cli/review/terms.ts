import { inLocale } from "../manifest/edition.js";
import type { Project } from "../manifest/project.js";
import { positionIn } from "../manifest/yaml/text-file.js";
import type { Subject } from "../output/subjects.js";
import { escapeRegExp } from "../report/escape-regexp.js";
import { error, type Problem } from "../report/problem.js";
import { listWording, readable, sharedWording } from "./wording.js";

/** A letter of a script that puts spaces between its words: only there can a term be part of a longer word. */
const spaced = String.raw`[[\p{L}\p{N}]--[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Hangul}\p{scx=Thai}]]`;

function termPattern(term: string): RegExp {
  const literal = escapeRegExp(term).replace(/\s+/g, "\\s+");
  const before = new RegExp(`^${spaced}`, "v").test(term) ? `(?<!${spaced})` : "";
  const after = new RegExp(`${spaced}$`, "v").test(term) ? `(?!${spaced})` : "";
  return new RegExp(`${before}${literal}${after}`, "giv");
}

export function reviewTerms(project: Project, { chapter, edition }: Subject): Problem[] {
  const banned = project.manual.review?.banned ?? [];
  const terms = Array.isArray(banned) ? banned.map((term) => [term, ""] as const) : Object.entries(banned);
  const prose = chapter.prose[edition.locale];
  return terms.flatMap(([term, instead]) => {
    if (!term.trim()) return [];
    const pattern = termPattern(term.trim());
    const places = [...listWording(chapter), ...sharedWording(project, chapter, edition)]
      .filter(({ words }) => readable(inLocale(words, edition)).search(pattern) >= 0)
      .map(({ place }) => place(edition.locale));
    if (prose) {
      for (const { index } of readable(prose.text).matchAll(pattern))
        places.push(positionIn(prose.file, prose.text, index));
    }
    const message = `“${term}” is a banned term. ${instead ? `Write “${instead}” instead.` : "Say it without."}`;
    const details = { chapter: chapter.id, locale: edition.locale, ...(instead && { suggestion: instead }) };
    return places.map((place) => error("REVIEW_BANNED_TERM", message, { ...place, ...details }));
  });
}

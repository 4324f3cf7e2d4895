import { typesText } from "../manifest/actions/index.js";
import type { Project } from "../manifest/project.js";
import { hashValue } from "../record/hash.js";
import type { ChapterRecord } from "../record/record.js";
import { stableText } from "../record/stable.js";
import type { Job } from "../replay/job.js";
import { command } from "../report/next.js";
import { type Problem, warning } from "../report/problem.js";

/** Notices locales in which the app showed the same words, which means that it never changed its language. */
export class LocaleComparison {
  /** By variant, locale and chapter, the hash of the words. */
  private readonly variants = new Map<string | undefined, Map<string, Map<string, string>>>();

  add({ chapter, edition }: Job, record: ChapterRecord): void {
    const words = shownLabels(record);
    if (words.length === 0) return;
    const locales = this.variants.get(edition.variant) ?? new Map<string, Map<string, string>>();
    const chapters = locales.get(edition.locale) ?? new Map<string, string>();
    this.variants.set(
      edition.variant,
      locales.set(edition.locale, chapters.set(chapter.id, hashValue(words))),
    );
  }

  warnings(project: Project): Problem[] {
    const twins = new Map<string, string>();
    for (const locales of this.variants.values()) {
      for (const [index, [locale, chapters]] of [...locales].entries()) {
        const twin = [...locales].slice(0, index).find(([, others]) => agree(chapters, others));
        if (twin) twins.set(locale, twin[0]);
      }
    }
    return [...twins].map(([locale, twin]) => {
      const message = `${locale} showed the same labels as ${twin} throughout: the app did not switch language. Tell it the locale through \`storage\`, \`cookies\` or a chapter's \`start\`, with {locale} where the name goes.`;
      const next = [command("probe", "--locale", locale)];
      return warning("LOCALES_ALIKE", message, { ...project.origin.at("locales"), locale, next });
    });
  }
}

function agree(first: Map<string, string>, second: Map<string, string>): boolean {
  const shared = [...first].filter(([id]) => second.has(id));
  return shared.length > 0 && shared.every(([id, hash]) => second.get(id) === hash);
}

/** Up to the first text that the author typed, which may be translated and then shown back by the app. */
function shownLabels({ steps }: ChapterRecord): string[] {
  const typed = steps.findIndex((step) => typesText(step));
  return steps
    .slice(0, typed < 0 ? undefined : typed + 1)
    .flatMap(({ snapshots, screen, shot }) => [
      ...[...snapshots, ...(screen?.controls ?? []), ...(shot?.controls ?? [])].map(({ label }) => label),
      ...(shot?.headings ?? []),
    ])
    .filter((label) => /\p{L}/u.test(label))
    .map(stableText);
}

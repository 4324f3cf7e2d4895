import { typesText } from "../manifest/actions/index.js";
import { createEdition, type Edition, manualLocales } from "../manifest/edition.js";
import type { Project } from "../manifest/project.js";
import { hashValue } from "../record/hash.js";
import { type LockEntry, toLockEntry } from "../record/lock.js";
import type { ChapterRecord } from "../record/record.js";
import { stableText } from "../record/stable.js";
import type { Job } from "../replay/job.js";
import { probeCommand } from "../report/next.js";
import { type Problem, warning } from "../report/problem.js";
import { lockedEditions } from "./lock-update.js";
import { findOtherLanguage } from "./shown-language.js";

interface Shown {
  edition: Edition;
  labels: Set<string>;
  /** By chapter, the hash of the labels as a lock holds them, and of the headings, which it does not hold. */
  chapters: Map<string, { labels: string; headings: string }>;
}

/** Finds editions in which the app stayed in another language: by the labels alone, or by those of another locale. */
export class LocaleComparison {
  private readonly editions = new Map<string, Shown>();

  add({ chapter, edition }: Job, record: ChapterRecord): void {
    if (edition.appLocale) return;
    const labels = shownLabels(toLockEntry(record));
    const headings = untilTyping(record.steps)
      .flatMap(({ shot }) => shot?.headings.map(stableText) ?? [])
      .filter(hasLetters);
    if (labels.length + headings.length === 0) return;
    const shown: Shown = this.editions.get(edition.name) ?? {
      edition,
      labels: new Set(),
      chapters: new Map(),
    };
    for (const label of [...labels, ...headings]) shown.labels.add(label);
    shown.chapters.set(chapter.id, { labels: hashValue(labels), headings: hashValue(headings) });
    this.editions.set(edition.name, shown);
  }

  async warnings(project: Project): Promise<Problem[]> {
    // Without `locales` the author has not said which language the app should show.
    if (!project.manual.locales) return [];
    const problems = new Map<string, Problem>();
    for (const shown of this.editions.values()) {
      const { locale } = shown.edition;
      const twin = await this.findTwin(project, shown);
      const reason = findOtherLanguage([...shown.labels], locale);
      if (problems.has(locale) || !(twin || reason)) continue;
      const fault = twin
        ? `${locale} showed the same labels as ${twin} throughout: the app did not switch language.`
        : `The app did not switch language to ${locale}: ${reason}.`;
      const message = `${fault} Tell it the locale through \`storage\`, \`cookies\` or a chapter's \`start\`, with {locale} where the name goes.`;
      const details = { ...project.origin.at("locales"), locale, next: [probeCommand(shown)] };
      problems.set(locale, warning("LOCALES_ALIKE", message, details));
    }
    return [...problems.values()];
  }

  /** An earlier locale, of another language, whose labels these are. */
  private async findTwin(project: Project, shown: Shown): Promise<string | undefined> {
    const { locale, variant } = shown.edition;
    const locales = manualLocales(project.manual);
    for (const other of locales.slice(0, locales.indexOf(locale))) {
      if (writtenLanguage(other) === writtenLanguage(locale) || findOtherLanguage([...shown.labels], other))
        continue;
      const edition = createEdition(project.manual, other, variant);
      if (!edition.appLocale && (await this.agree(project, shown, edition))) return other;
    }
    return undefined;
  }

  /** A chapter that did not run in `other` this time is known by its lock. */
  private async agree(project: Project, { chapters }: Shown, other: Edition): Promise<boolean> {
    let compared = false;
    for (const [id, own] of chapters) {
      let theirs = this.editions.get(other.name)?.chapters.get(id);
      const locked = theirs ? undefined : (await lockedEditions(project, id, true))[other.name];
      const labels = locked ? shownLabels(locked) : [];
      if (labels.length > 0) theirs = { ...own, labels: hashValue(labels) };
      if (theirs && (theirs.labels !== own.labels || theirs.headings !== own.headings)) return false;
      compared ||= theirs !== undefined;
    }
    return compared;
  }
}

/** en-US and en-GB may well show the same labels. */
function writtenLanguage(locale: string): string {
  const { language, script } = new Intl.Locale(locale).maximize();
  return `${language}-${script}`;
}

function shownLabels({ steps }: LockEntry): string[] {
  return untilTyping(steps)
    .flatMap(({ snapshots, screen, shot }) => [
      ...snapshots,
      ...(screen?.controls ?? []),
      ...(shot?.controls ?? []),
    ])
    .map(({ label }) => label)
    .filter(hasLetters);
}

/** Text that the author typed may be translated, and then shown back by the app. */
function untilTyping<Step extends Pick<LockEntry["steps"][number], "action">>(steps: Step[]): Step[] {
  const typed = steps.findIndex((step) => typesText(step));
  return steps.slice(0, typed < 0 ? undefined : typed + 1);
}

function hasLetters(label: string): boolean {
  return /\p{L}/u.test(label);
}

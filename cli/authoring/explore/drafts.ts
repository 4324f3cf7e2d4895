import { isDeepStrictEqual } from "node:util";
import { toWords } from "../../driver/index.js";
import { appEdition, createEdition, inLocale, manualLocales } from "../../manifest/edition.js";
import type { Chapter, Project } from "../../manifest/project.js";
import type { Step } from "../../manifest/schema/step.js";
import type { Target } from "../../manifest/schema/target.js";
import { type LocalTarget, localTarget } from "../../manifest/targets.js";
import { readText } from "../../manifest/yaml/text-file.js";
import { hashContent } from "../../record/hash.js";
import { asChapterFailure } from "../../replay/failures.js";
import { error, Failure } from "../../report/problem.js";
import type { Secrets } from "../../secrets/store.js";
import { chapterFiles, findChapterFile, saveChapterFile } from "../draft/chapter-file.js";
import { chapterText, withoutSecrets } from "../draft/chapter-text.js";
import { addressParts } from "./addresses.js";
import { mergeTargets, mergeWords } from "./locales.js";
import type { FoundScreen, LocalScreen } from "./screen.js";
import { toScreenshot, toSteps } from "./steps.js";
import { Titles } from "./titles.js";

/** By each further locale of the app, the screens as it shows them. */
export type Translations = Map<string, Map<FoundScreen, LocalScreen>>;

const LONGEST_ID = 48;

/** Stands in a comment of the chapter, by which the screen is known again however the chapter is edited. */
function screenMark({ key }: FoundScreen): string {
  return `explored screen ${hashContent(key).slice(0, 8)}`;
}

function holdsSecret(value: unknown, secrets: Secrets): boolean {
  if (typeof value === "string") return secrets.shownIn(value);
  const parts = typeof value === "object" && value !== null ? Object.entries(value) : [];
  return parts.some(
    ([key, part]) => !/^(action|role|testid|css|key|window|allow)$/.test(key) && holdsSecret(part, secrets),
  );
}

/** Writes the chapters of one exploration. */
export class Drafts {
  private readonly first: string;
  private readonly titles: [locale: string, titles: Titles][];
  private readonly existing: { id: string; text: string; chapter?: Chapter }[];

  constructor(
    private readonly project: Project,
    private readonly role: string | undefined,
    screens: FoundScreen[],
    private readonly translations: Translations,
  ) {
    const editions = manualLocales(project.manual).map((locale) => createEdition(project.manual, locale));
    this.first = editions.map((edition) => appEdition(edition).locale)[0] ?? "en";
    this.titles = editions.map((edition) => {
      const shown = translations.get(appEdition(edition).locale);
      return [edition.locale, new Titles(screens, edition.locale, (screen) => shown?.get(screen) ?? screen)];
    });
    this.existing = chapterFiles(project).map(({ id, file }) => ({
      id,
      text: readText(project.root, file),
      chapter: project.chapters.find((each) => each.id === id),
    }));
  }

  /** The id of the chapter that an earlier exploration drafted for the screen. */
  find(screen: FoundScreen): string | undefined {
    const title = this.titles[0]?.[1].title(screen);
    const edition = createEdition(this.project.manual, this.titles[0]?.[0] ?? "en");
    const way = screen.moves.flatMap(toSteps);
    const inFirstLocale = (step: Step): object =>
      "target" in step && step.target
        ? { ...step, target: localTarget(step.target, appEdition(edition)) }
        : step;
    return this.existing.find(({ text, chapter }) => {
      const isMarked = text.includes(screenMark(screen));
      if (!chapter) return isMarked;
      // Signed out, the start page may be another screen at the same address.
      const isSameTitle = inLocale(chapter.title, edition) === title;
      const hasWay =
        !!chapter.readOnly && isDeepStrictEqual(chapter.steps.slice(0, -1).map(inFirstLocale), way);
      return (isMarked || hasWay) && (chapter.role === this.role || isSameTitle);
    })?.id;
  }

  /** Gives the new chapter's id and file, or why it does not pass `validate`. */
  async write(screen: FoundScreen, secrets: Secrets): Promise<{ id: string; file: string } | Failure> {
    const { project, role } = this;
    // A later screen may have shown that words on the way are a secret.
    if (holdsSecret(this.way(screen), secrets))
      return new Failure(error("SECRET_VISIBLE", "A control on the way to it is named by a secret."));
    const id = this.freeId(screen, secrets);
    const whole = {
      title: mergeWords(this.titles.map(([locale, titles]) => [locale, titles.title(screen)])),
      section: mergeWords(this.titles.map(([locale, titles]) => [locale, titles.section(screen)])),
      role,
      // A variant may have another layout or another role.
      variants: project.manual.variants && ["default"],
      readOnly: true,
      steps: [...this.way(screen), this.screenshot(screen, secrets)],
    };
    const { chapter } = withoutSecrets(whole, { id, secrets, variables: new Set() });
    const text = chapterText(chapter)
      .replace("\n", `\n# Drafted from ${screenMark(screen)}. Keep this line, and it is not drafted again.\n`)
      .replace(/^readOnly: true$/m, "$& # remove this when you add steps that save");
    const location = findChapterFile(project, id);
    const saved = await saveChapterFile(project, { ...location, id, text }).catch(asChapterFailure);
    return saved instanceof Failure ? saved : { id, file: location.file };
  }

  private freeId(screen: FoundScreen, secrets: Secrets): string {
    const toId = (text = ""): string =>
      toWords(text.toLowerCase())
        .filter((word) => /^[a-z\d]+$/.test(word))
        .join("-")
        .slice(0, LONGEST_ID)
        .replace(/-$/, "");
    const names = [
      ...this.titles
        .map(([, titles]) => titles.title(screen))
        .filter((title) => /^[\p{sc=Latin}\P{L}]+$/u.test(title)),
      screen.lead?.control.aliases[0],
      screen.kind === "page" ? addressParts(screen.survey.url).join(" ") : "",
    ];
    const stem =
      names
        .filter((name = "") => !secrets.shownIn(name))
        .map(toId)
        .find((each) => /[a-z]/.test(each)) ?? screen.kind;
    const taken = new Set([
      "index",
      "manual",
      ...chapterFiles(this.project).map(({ id }) => id.toLowerCase()),
    ]);
    let id = stem;
    for (let number = 2; taken.has(id); number++) id = `${stem}-${number}`;
    return id;
  }

  /** Nothing when a locale lacks the target. */
  private merge(
    screen: FoundScreen,
    pick: (local: LocalScreen) => LocalTarget | undefined,
  ): Target | undefined {
    const all = [
      [this.first, screen] as const,
      ...[...this.translations].map(([locale, shown]) => [locale, shown.get(screen)] as const),
    ];
    const targets = all.flatMap(([locale, local]): [string, LocalTarget][] => {
      const target = local && pick(local);
      return target ? [[locale, target]] : [];
    });
    return targets.length === all.length ? mergeTargets(targets) : undefined;
  }

  private way(screen: FoundScreen): object[] {
    return screen.moves.flatMap((move, index) =>
      toSteps({ ...move, target: this.merge(screen, ({ moves }) => moves[index]?.target) }),
    );
  }

  private screenshot(screen: FoundScreen, secrets: Secrets): object {
    const marks = (screen.picture?.marks ?? []).flatMap(
      ({ control }) =>
        this.merge(
          screen,
          ({ picture }) => picture?.marks.find((each) => each.control === control)?.target,
        ) ?? [],
    );
    const clip = this.merge(screen, ({ picture }) => picture?.clip);
    return toScreenshot(
      holdsSecret(clip, secrets) ? undefined : clip,
      marks.filter((mark) => !holdsSecret(mark, secrets)),
    );
  }
}

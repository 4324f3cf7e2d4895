import { isKind } from "../../../manifest/actions/index.js";
import { appEdition, belongsTo, type Edition, manualEditions } from "../../../manifest/edition.js";
import { loadProject } from "../../../manifest/load.js";
import type { Chapter, PlannedStep } from "../../../manifest/project.js";
import type { Runtime } from "../../../replay/runtime.js";
import { Failure, hasErrors, type Problem, warning } from "../../../report/problem.js";
import { reviewRecords } from "../../../review/index.js";
import { givenWords } from "../checks.js";
import { type Composition, compose, type DraftStep } from "../compose.js";
import type { DraftFile } from "../draft-file.js";
import { type DraftScope, type Translations, writeDraft } from "../draft-text.js";
import { Findings } from "../findings.js";
import { PICTURE } from "../pictures.js";
import { sentWrites } from "../writes.js";
import { Mender } from "./mend.js";
import { ScreenNotes } from "./screen-notes.js";
import { type Dictionary, Translator, WordSources } from "./translation.js";
import { type Trial, tryDraft } from "./trial.js";

/** Most drafts take one round, or two when the replay shows more than the recording did. */
const MAX_ROUNDS = 8;

/** Replays a draft in each locale, and composes it anew until nothing that we added fails. */
export class Proof {
  private readonly findings = new Findings();
  private readonly mender: Mender;
  private readonly canReset: boolean;
  private composition: Composition;
  private chapter!: Chapter;

  constructor(
    private readonly scope: DraftScope,
    private readonly file: DraftFile,
    private runtime: Runtime,
    private readonly progress: (text: string) => void,
  ) {
    this.mender = new Mender(scope, this.findings);
    this.composition = compose(scope, this.findings);
    this.canReset = scope.project.manual.app.reset !== undefined;
    if (!this.canReset) this.runtime = { ...runtime, limits: { writes: false, confine: false } };
  }

  /** The chapter is proved when this gives no error and no PROOF_INCOMPLETE. Its lines are those of the file. */
  async run(): Promise<Problem[]> {
    let problems = await this.untilSteady();
    const suspect = this.pictureBefore(problems.find(({ severity }) => severity === "error"));
    if (suspect) {
      // A picture moves the pointer and scrolls, which may close what the user's next step needs.
      this.findings.reject(suspect.source, PICTURE);
      problems = await this.untilSteady();
    }
    const own = this.canReset
      ? [...problems, ...this.mender.warnings(this.chapter)]
      : this.explainWithoutReset(problems);
    return [...own, ...this.warnOfErrors()];
  }

  private warnOfErrors(): Problem[] {
    const message =
      "The app answered with what looks like an error, and the chapter takes that for its outcome. If the task should succeed, record it again.";
    return this.composition.steps.flatMap(({ error }, index) =>
      error
        ? warning("DRAFT_DOUBTFUL", message, {
            ...this.chapter.origin.at("steps", this.offset + index),
            chapter: this.chapter.id,
          })
        : [],
    );
  }

  private async untilSteady(): Promise<Problem[]> {
    let problems: Problem[] = [];
    for (let round = 0; round < MAX_ROUNDS; round++) {
      this.composition = compose(this.scope, this.findings);
      problems = await this.replayEverywhere();
      if (this.isSteady()) break;
    }
    return problems;
  }

  private isSteady(): boolean {
    return JSON.stringify(compose(this.scope, this.findings)) === JSON.stringify(this.composition);
  }

  private async replayEverywhere(): Promise<Problem[]> {
    const { edition: recorded, recording, project } = this.scope;
    const shown = (edition: Edition): string => appEdition(edition).locale;
    await this.save();
    const editions = manualEditions(project.manual).filter((edition) => belongsTo(this.chapter, edition));
    const others = editions.filter(
      (each) => each.variant === recorded.variant && shown(each) !== shown(recorded),
    );
    const locales = [...new Map(others.map((each) => [shown(each), each])).values()];
    const sources = new WordSources((planned) => locales.length > 0 && !!this.draftStep(planned));
    const notes = new ScreenNotes(recording, this.findings, (planned) => this.draftStep(planned));
    const problems = await this.replay(recorded, [notes, sources]);
    if (hasErrors(problems) && this.canReset) return problems;
    if (!this.isSteady()) return problems;
    const translations: Translations = new Map();
    for (const edition of locales) translations.set(shown(edition), await this.translate(edition, sources));
    await this.save(translations);
    for (const edition of hasErrors(problems) ? [] : locales) problems.push(...(await this.replay(edition)));
    if (hasErrors(problems) || !this.canReset) return problems;
    const variants = editions.filter(
      (each) => each.locale === recorded.locale && each.variant !== recorded.variant,
    );
    return [...problems, ...(await this.replayVariants(variants, translations))];
  }

  /** A new chapter is kept out of a variant in which the user's steps do not work, such as a phone's. */
  private async replayVariants(editions: Edition[], translations: Translations): Promise<Problem[]> {
    const passed = [this.scope.edition];
    const problems: Problem[] = [];
    for (const edition of editions) {
      const errors = (await this.replay(edition)).filter(({ severity }) => severity === "error");
      if (errors.length === 0) passed.push(edition);
      problems.push(...errors);
    }
    if (problems.length === 0 || this.scope.insertion) return problems;
    await this.save(
      translations,
      passed.map(({ variant = "default" }) => variant),
    );
    return problems.map(({ variant = "default", step, message }) =>
      warning(
        "DRAFT_DOUBTFUL",
        `\`variants\` leaves out ${variant}, where step ${step ?? 1} fails: ${message}`,
        {
          ...this.chapter.origin.at("variants"),
          chapter: this.chapter.id,
        },
      ),
    );
  }

  /** Puts the draft on disk, and loads it as `run` will. */
  private async save(translations?: Translations, variants?: string[]): Promise<void> {
    const { text, variables } = writeDraft(this.scope, this.composition, { translations, variants });
    for (const [name, value] of variables) process.env[name] = value;
    await this.file.write(text);
    const { project, problems } = await loadProject(this.scope.project.root, {}, [this.file.id]);
    const chapter = project?.chapters.find(({ id }) => id === this.file.id);
    if (!project || !chapter) throw new Failure(...(problems as [Problem]));
    this.runtime = { ...this.runtime, project };
    this.chapter = chapter;
  }

  private async replay(edition: Edition, observers?: Trial["observers"]): Promise<Problem[]> {
    this.progress(`Replaying ${this.chapter.id} in ${edition.name}.`);
    const { chapter, composition } = this;
    const { record, problems } = await tryDraft({ ...this.trial(edition), observers, pictures: true });
    const review = record && (await reviewRecords(this.runtime.project, [{ chapter, edition, record }]));
    this.mender.mend(chapter, composition, { record, problems: [...problems, ...(review ?? [])] });
    return problems;
  }

  /** What fails here is left in the recorded words, and fails again in the replay that follows. */
  private async translate(edition: Edition, sources: WordSources): Promise<Dictionary[]> {
    const translator = new Translator(sources, givenWords(this.scope.recording.steps));
    const trial = this.trial(edition);
    const perform: Trial["perform"] = (run, planned) => {
      if (!this.draftStep(planned))
        return planned.number === trial.stopAt ? Promise.resolve() : run.perform(planned);
      const onlyReads = planned.number === trial.stopAt || isKind(planned.step, "capture");
      return onlyReads ? translator.translate(run.session, planned) : translator.perform(run, planned);
    };
    if ([...sources.steps.values()].some(({ size }) => size > 0)) {
      this.progress(`Finding the words of ${this.chapter.id} in ${edition.name}.`);
      await tryDraft({ ...trial, perform, pictures: false });
    }
    return this.composition.steps.map(
      (_, index) => translator.steps.get(this.offset + index + 1) ?? new Map(),
    );
  }

  private trial(edition: Edition): Omit<Trial, "pictures"> {
    const { runtime, chapter } = this;
    const isAdded = (planned: PlannedStep): boolean => !!this.draftStep(planned)?.added;
    return { runtime, chapter, edition, isAdded, stopAt: this.canReset ? undefined : this.firstWriter() };
  }

  private get offset(): number {
    return this.scope.insertion?.afterStep ?? 0;
  }

  private draftStep({ number }: Pick<PlannedStep, "number">): DraftStep | undefined {
    return this.composition.steps[number - this.offset - 1];
  }

  /** The number of the first step that sent a write while it was recorded. */
  private firstWriter(): number | undefined {
    const { steps } = this.scope.recording;
    const sender = steps.findIndex(({ writes }) => sentWrites(writes).length > 0);
    const source = steps.findLastIndex(
      ({ step }, index) => index <= sender && isKind(step, "operate", "navigate"),
    );
    if (sender < 0) return undefined;
    return this.offset + 1 + this.composition.steps.findIndex((each) => each.source === Math.max(0, source));
  }

  private pictureBefore(problem: Problem | undefined): DraftStep | undefined {
    const number = problem?.step ?? 0;
    const [before, own] = [this.draftStep({ number: number - 1 }), this.draftStep({ number })];
    const mayBeCause = /^(TARGET_(HIDDEN|COVERED|NOT_FOUND)|ACTION_FAILED)$/.test(problem?.code ?? "");
    // What the step needs was on the screen before the picture was taken.
    const label = own && this.scope.recording.steps[own.source]?.label;
    const wasShown = !label || !!this.findings.screens.get(before?.source ?? 0)?.view.texts.includes(label);
    return mayBeCause && wasShown && before?.added && isKind(before.step, "capture") ? before : undefined;
  }

  private explainWithoutReset(problems: Problem[]): Problem[] {
    const { chapter } = this;
    const writer = this.firstWriter();
    const blocked = problems.find(({ code }) => code === "WRITE_BLOCKED");
    if (writer === undefined && !blocked) return problems;
    const step = blocked ? blocked.step : writer;
    const failed = problems.find(({ severity, code }) => severity === "error" && code !== "WRITE_BLOCKED");
    const why = failed
      ? `The replay stopped at step ${failed.step ?? 1}, perhaps because the app still has what you changed while recording: ${failed.message}`
      : `The replay stopped ${step ? `before the write of step ${step}` : "at the write that the start page sends"}, so as not to change the app's data a second time.`;
    const at = failed?.step ?? step;
    const message = `${why} To prove the whole chapter, give manual.yaml an \`app.reset\` command that puts the data back.`;
    const place = at ? chapter.origin.at("steps", at - 1) : chapter.origin.at("writes");
    return [
      ...problems.filter(({ severity }) => severity === "warning"),
      warning("PROOF_INCOMPLETE", message, { ...place, chapter: chapter.id, step: at }),
    ];
  }
}

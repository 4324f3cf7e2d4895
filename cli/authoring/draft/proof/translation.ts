import type { InputPlace, Session, StepContext, StepObserver } from "../../../driver/index.js";
import {
  type FramedSource,
  findMatches,
  findWordSource,
  readCounterpart,
} from "../../../driver/targets/index.js";
import { downloadsFile, isKind } from "../../../manifest/actions/index.js";
import type { Path, PlannedStep } from "../../../manifest/project.js";
import type { Step, StepOf } from "../../../manifest/schema/step.js";
import type { Words } from "../../../manifest/schema/values.js";
import { type LocalTarget, localTarget, namedBy } from "../../../manifest/targets.js";
import { withValue } from "../../../manifest/wording/fill.js";
import { wordsIn } from "../../../manifest/words.js";
import { normalizeText } from "../../../record/normalize-text.js";
import type { ChapterRun } from "../../../replay/chapter-run.js";
import { listTargets } from "../../../review/targets.js";
import { disclose } from "../../../secrets/disclose.js";
import { REDACTED } from "../../../secrets/spans.js";
import { GAP, maskUnstable, namePattern, stableParts } from "../stable-words.js";

/** The words of another locale, and the whole text that they are a part of. */
interface Translation {
  words: string;
  whole: string;
}

/** By the recorded words. */
export type Dictionary = Map<string, Translation>;

/** The words that a step looks for on the screen. What it types is the same in every locale. */
function soughtWords(step: Step): { path: Path; key: string; words: string }[] {
  return wordsIn(step).flatMap(({ path, words, wording }) => {
    const key = path[0] === "option" ? "option" : String(path.at(-1));
    if (wording || typeof words !== "string") return [];
    if (path.length > 1 && /^(name|label|placeholder|text|hasText)$/.test(key)) return { path, key, words };
    if (key === "option") return { path, key, words };
    if (key === "name" && downloadsFile(step)) return { path, key: "file", words };
    return key === "text" && isKind(step, "check") ? { path, key: "part", words } : [];
  });
}

export function withWords(step: Step, change: (words: string) => Words): Step {
  return soughtWords(step).reduce(
    (done, { path, words }) => withValue(done, path, change(words)) as Step,
    step,
  );
}

/** Notes, in a replay in the recorded locale, which elements the words of each step come from. */
export class WordSources implements StepObserver {
  /** By the number of the step, and then by the words. */
  readonly steps = new Map<number, Map<string, FramedSource>>();

  constructor(private readonly isRecorded: (planned: PlannedStep) => boolean) {}

  async input(context: StepContext, { element }: InputPlace): Promise<void> {
    if (!this.isRecorded(context.planned)) return;
    const { step, number } = context.planned;
    const sources = this.steps.get(number) ?? (await this.readTargets(context));
    for (const { key, words } of soughtWords(step)) {
      const source =
        element && key === "option" && (await findWordSource(context.bridge, element, key, words));
      if (source) sources.set(words, source);
    }
  }

  async after(context: StepContext): Promise<void> {
    if (this.isRecorded(context.planned) && !this.steps.has(context.planned.number))
      await this.readTargets(context);
  }

  private async readTargets({
    planned: { step, number },
    bridge,
    edition,
  }: StepContext): Promise<Map<string, FramedSource>> {
    const sources = new Map<string, FramedSource>();
    this.steps.set(number, sources);
    const sought = soughtWords(step).filter(({ key }) => key !== "option" && key !== "file");
    for (const [slot, target] of listTargets(step)) {
      const isOwn = ({ path }: { path: Path }): boolean =>
        slot.length > 0
          ? slot.every((key, index) => path[index] === key)
          : path[0] === "target" || path.length === 1;
      const own = sought.filter(isOwn);
      const [element] =
        target && own.length > 0 ? await findMatches(bridge, localTarget(target, edition)) : [];
      for (const { key, words } of own) {
        const source = element && (await findWordSource(bridge, element, key, words));
        if (source) sources.set(words, source);
      }
    }
    return sources;
  }
}

async function isExpanded({ state: { pages } }: Session, target: LocalTarget): Promise<boolean> {
  const [list] = await findMatches(pages.current, target);
  return !list || (await pages.current.call(list.frame, "listState", list.id)).expanded;
}

/** Finds the words of one step after another, in a replay in another locale. */
export class Translator {
  /** By the number of the step. */
  readonly steps = new Map<number, Dictionary>();
  /** For an element that has left the screen, as one that a check waits to be gone. */
  private readonly known: Dictionary = new Map();

  constructor(
    private readonly sources: WordSources,
    private readonly given: string[],
  ) {}

  /** Reads the words of all but a list's options, which show only while the step is under way. */
  async translate(session: Session, { step, number }: PlannedStep): Promise<Step> {
    for (const { key, words } of soughtWords(step))
      if (key !== "option") await this.read(session, number, words);
    return withWords(step, (words) => this.steps.get(number)?.get(words)?.words ?? words);
  }

  async perform(run: ChapterRun, planned: PlannedStep): Promise<void> {
    const step = await this.translate(run.session, planned);
    if (step.action === "select") await this.select(run, planned, step);
    else if (downloadsFile(step) && typeof step.name === "string") {
      const { downloaded } = await run.perform({ ...planned, step: { ...step, name: undefined } });
      if (downloaded)
        this.note(planned.number, step.name, { words: namePattern(downloaded), whole: downloaded });
    } else await run.perform({ ...planned, step });
  }

  /** A list that the app draws is opened first, as its options cannot be read before. */
  private async select(run: ChapterRun, planned: PlannedStep, step: StepOf<"select">): Promise<void> {
    const target = namedBy(step) as LocalTarget;
    const chosen: string[] = [];
    for (const words of [step.option].flat().map(String)) {
      const source = this.sources.steps.get(planned.number)?.get(words);
      const isDrawn = source && source.tag !== "option";
      if (isDrawn && !(await isExpanded(run.session, target)))
        await run.perform({ ...planned, step: { action: "click", target } });
      chosen.push(await this.read(run.session, planned.number, words));
      await run.perform({ ...planned, step: { ...step, option: isDrawn ? chosen.slice(-1) : chosen } });
    }
  }

  private async read({ state, secrets }: Session, number: number, words: string): Promise<string> {
    const source = this.sources.steps.get(number)?.get(words);
    const shown = source && (await readCounterpart(state, source));
    if (shown) await state.redactor.learnSecrets(state.pages.current);
    // Words of the app that are also a password, as "Admin" may be, stay as they were recorded.
    const whole = shown && shown !== source.text ? disclose(shown, secrets).replaceAll(REDACTED, GAP) : shown;
    const found =
      source && whole
        ? { whole, words: this.pickPart(words, source.text, whole, state.edition.locale) }
        : this.known.get(words);
    if (found) this.note(number, words, found);
    return found?.words ?? words;
  }

  private note(number: number, recorded: string, found: Translation): void {
    this.known.set(recorded, found);
    this.steps.set(number, (this.steps.get(number) ?? new Map()).set(recorded, found));
  }

  private pickPart(words: string, recorded: string, whole: string, locale: string): string {
    if (normalizeText(words) === normalizeText(recorded)) return whole === recorded ? words : whole;
    if (whole.includes(words)) return words;
    return stableParts(maskUnstable(whole, { locale, given: this.given }))[0] ?? whole;
  }
}

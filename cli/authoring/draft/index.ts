import { findNameFault } from "../../manifest/checks/names.js";
import type { Edition } from "../../manifest/edition.js";
import type { Chapter, Project } from "../../manifest/project.js";
import { selectChapters } from "../../manifest/select.js";
import { readText } from "../../manifest/yaml/text-file.js";
import { parseYaml, valueAt } from "../../manifest/yaml/yaml-file.js";
import type { Runtime } from "../../replay/runtime.js";
import { command } from "../../report/next.js";
import { fail, hasErrors, type Outcome, type Problem, warning } from "../../report/problem.js";
import { expectedProblems } from "../../report/thrown.js";
import { findChapterFile } from "./chapter-file.js";
import { compose } from "./compose.js";
import { DraftFile } from "./draft-file.js";
import { type DraftScope, type DraftText, writeDraft } from "./draft-text.js";
import { Findings } from "./findings.js";
import { Proof } from "./proof/index.js";
import type { Recording } from "./recording.js";

export type { RecordedStep, Recording } from "./recording.js";

export interface DraftOptions {
  id: string;
  title?: string;
  role?: string;
  start?: string;
  /** The one that is recorded in. */
  edition: Edition;
  /** Continues the chapter that has this id, after this step of it. */
  afterStep?: number;
  progress?(text: string): void;
}

export interface DraftResult {
  id: string;
  /** Absent when nothing was recorded. */
  file?: string;
  /** How many steps the chapter has. */
  steps: number;
  /** The environment variables that stand for typed secrets. */
  variables: string[];
  /** Those of them that have to be set before the chapter runs. */
  unset: string[];
  /** The whole chapter was replayed, and passed in every locale. */
  proved: boolean;
}

/** A chapter that is being recorded. It is on disk from its first step on. */
export class Draft {
  private readonly file: DraftFile;
  private readonly original?: string;

  private constructor(
    private readonly project: Project,
    private readonly options: DraftOptions,
    /** With `afterStep`, the chapter that is continued. */
    readonly continued?: Chapter,
  ) {
    const file = continued?.origin.file;
    const original = file === undefined ? undefined : { file, text: readText(project.root, file) };
    this.original = original?.text;
    this.file = new DraftFile(project, options.id, original);
  }

  /** Refuses an id that cannot be used. It writes nothing. */
  static open(project: Project, options: DraftOptions): Draft {
    const { id, afterStep } = options;
    if (afterStep !== undefined) return new Draft(project, options, findContinued(project, id, afterStep));
    const fault = id.toLowerCase() === "index" ? "is that of the table of contents" : findNameFault(id);
    if (fault)
      fail("USAGE", `The chapter id ${JSON.stringify(id)} ${fault}. Choose another, such as add-camera.`, {
        next: [command("record", "--help")],
      });
    const { file, exists } = findChapterFile(project, id);
    if (!exists) return new Draft(project, options);
    const steps = project.chapters.find((chapter) => chapter.origin.file === file)?.steps.length;
    const next = steps === undefined ? [] : [command("record", id, "--after-step", steps)];
    return fail("CHAPTER_EXISTS", `${file} exists. Choose another id, or continue it with --after-step.`, {
      file,
      next,
    });
  }

  /** Call after every change. */
  async save(recording: Recording): Promise<void> {
    await this.file.write(this.write(recording)?.text);
  }

  /**
   * Completes the chapter, and proves it in a runtime that it opens and closes. Without one, as after Ctrl-C, it only
   * saves. Whatever stops the proof is among the problems.
   */
  async finish(recording: Recording, openRuntime?: () => Promise<Runtime>): Promise<Outcome<DraftResult>> {
    const written = this.write(recording);
    await this.file.write(written?.text);
    const variables = [...(written?.variables.keys() ?? [])];
    const unset = variables.filter((name) => process.env[name] !== written?.variables.get(name));
    const problems = written && openRuntime ? await this.prove(recording, openRuntime) : [];
    const { id, file, text } = this.file;
    const stopped = hasErrors(problems) || problems.some(({ code }) => code === "PROOF_INCOMPLETE");
    const steps =
      file && text ? (valueAt(parseYaml(file, text).value, ["steps"]) as unknown[] | undefined) : [];
    const proved = !!written && !!openRuntime && !stopped;
    return {
      result: { id, file: written && file, steps: steps?.length ?? 0, variables, unset, proved },
      problems: [...problems, ...this.file.problems, ...(written ? this.checkProse() : [])],
    };
  }

  private scope(recording: Recording): DraftScope {
    const { project, options, continued, original } = this;
    const insertion = continued && { chapter: continued, afterStep: options.afterStep ?? 0 };
    return { ...options, project, recording, insertion, original };
  }

  private write(recording: Recording): DraftText | undefined {
    const scope = this.scope(recording);
    return recording.steps.length > 0 ? writeDraft(scope, compose(scope, new Findings())) : undefined;
  }

  private async prove(recording: Recording, openRuntime: () => Promise<Runtime>): Promise<Problem[]> {
    let runtime: Runtime | undefined;
    try {
      runtime = await openRuntime();
      return await new Proof(
        this.scope(recording),
        this.file,
        runtime,
        this.options.progress ?? (() => {}),
      ).run();
    } catch (thrown) {
      const aborted = (thrown as Error).name === "AbortError" ? AbortSignal.abort() : undefined;
      const problems = expectedProblems(thrown, runtime?.signal ?? aborted);
      if (problems) return problems;
      throw thrown;
    } finally {
      await runtime?.close();
    }
  }

  /** Prose places steps and pictures by their numbers, which an insertion shifts. */
  private checkProse(): Problem[] {
    return Object.values(this.continued?.prose ?? {}).map(({ file }) =>
      warning(
        "DRAFT_DOUBTFUL",
        "This prose lays out the chapter. Check that it places the new steps and pictures, and that its numbers still hold.",
        { file, line: 1, column: 1 },
      ),
    );
  }
}

function findContinued(project: Project, id: string, afterStep: number): Chapter {
  const [chapter] = selectChapters(project, [id]);
  if (!chapter)
    fail("CHAPTER_INVALID", `${id} has an error. Correct it before you continue it.`, {
      next: [command("validate", id)],
    });
  const { length } = chapter.steps;
  if (afterStep <= length) return chapter;
  return fail("USAGE", `--after-step ${afterStep} is past the end of ${id}, which has ${length} steps.`, {
    next: [command("record", id, "--after-step", length)],
  });
}

/** The lines of a command's summary. */
export function describeDraft({ id, file, steps, variables, unset, proved }: DraftResult): string[] {
  if (file === undefined) return ["No step was recorded, so nothing was written."];
  return [
    `Wrote ${file} with ${steps} ${steps === 1 ? "step" : "steps"}. ${proved ? "A replay proved it." : "It is not proved."}`,
    ...variables.map((name) =>
      unset.includes(name)
        ? `Set ${name} to the secret that you typed, in the environment or in .env. It is in no file.`
        : `The secret that you typed is read from ${name}.`,
    ),
    `Read it, then make its page with: ${command("run", "--chapter", id)}`,
  ];
}

import { appOrigins, urlOrigin } from "../driver/app/index.js";
import type { Session } from "../driver/index.js";
import { listPageTools, pickElement, StepFailure } from "../driver/index.js";
import { type Listing, toListing, toScreenElement } from "../driver/targets/index.js";
import { createEdition } from "../manifest/edition.js";
import { completeUrl, openProject, projectForUrl } from "../manifest/load.js";
import { parseAfter } from "../manifest/loading/after.js";
import type { Chapter, PlannedStep, Project } from "../manifest/project.js";
import type { Mode } from "../manifest/schema/manual.js";
import { requireAmong, selectChapters, selectEditions } from "../manifest/select.js";
import { command } from "../report/next.js";
import { error, Failure, fail, type Outcome, type Problem } from "../report/problem.js";
import { disclose } from "../secrets/disclose.js";
import { listWithPicture, resolvePicturePath } from "./probe-picture.js";
import { type Visit, type Visitor, visitInNewBrowser } from "./probe-visit.js";

export interface ProbeOptions {
  url?: string;
  mode?: Mode;
  locale?: string;
  variant?: string;
  role?: string;
  after?: string[];
  chapter?: string;
  /** The screen after this step of `chapter`; 0 is its start page. Default: the last step. */
  step?: number;
  all?: boolean;
  /** Lists the one element that a person clicks. */
  pick?: boolean;
  /** A PNG file to write, with a number on each listed element. */
  picture?: string;
  headed?: boolean;
}

interface Caller {
  cwd: string;
  project?: string;
  signal: AbortSignal;
  progress?(text: string): void;
}

export async function probeScreen(
  caller: Caller,
  options: ProbeOptions,
  visitor: Visitor = visitInNewBrowser,
): Promise<Outcome<Listing>> {
  const picture = options.picture === undefined ? undefined : resolvePicturePath(caller.cwd, options.picture);
  const project = await projectFor(caller, options);
  const chapter = chapterFor(project, options);
  const { role, step, pick, locale, variant = "default" } = options;
  const [edition = createEdition(project.manual, "en")] = selectEditions(project, { locale, variant });
  if (role !== undefined) requireAmong("role", role, Object.keys(project.manual.roles ?? {}));
  const after = parseAfter(project, options.after ?? []);
  const visit: Visit = {
    project,
    options: { mode: options.mode, headed: options.headed || pick, signal: caller.signal },
    request: { edition, role, chapter, byHand: pick, policy: "declared", pictures: false },
    step,
    after,
    performAfter: (session, from) => performAll(session, after, from, options),
  };
  return visitor(visit, async (session, problems) => {
    const result = await listScreen(session, { ...options, picture });
    if (pick && problems.length === 0) {
      const picked = await pickElement(session.state, () =>
        caller.progress?.("Click an element in the window. Hold Alt to click through to the app."),
      );
      result.elements = picked ? [toScreenElement(picked)] : [];
      if (!picked)
        problems.push(
          error("WINDOW_NOT_FOUND", "The window closed before anything was clicked.", {
            next: [probeAgainCommand(options, after)],
          }),
        );
    }
    return { result, problems: [...problems, ...session.warnings] };
  });
}

async function listScreen(session: Session, { all, picture }: ProbeOptions): Promise<Listing> {
  const listing =
    picture === undefined
      ? toListing(await session.inspect({ detail: "listing" }), { all })
      : await listWithPicture(session, picture, { all });
  const tools = await listPageTools(session.state.pages.current.page);
  return tools.length > 0 ? { ...listing, tools: disclose(tools, session.secrets, "data") } : listing;
}

/** With `--url`, a project is optional. If there is one, its redactions and settings still apply. */
export async function projectFor(
  caller: Caller,
  { url, chapter, locale, role }: ProbeOptions,
): Promise<Project> {
  const needed =
    url === undefined || caller.project !== undefined || chapter !== undefined || role !== undefined;
  const opening = openProject(caller, chapter === undefined ? undefined : [chapter]);
  const opened = needed ? await opening : await opening.catch(() => undefined);
  if (opened && chapter !== undefined) {
    const [first, ...others] = opened.problems.filter(({ severity }) => severity === "error");
    if (first) throw new Failure(first, ...others);
  }
  if (url === undefined && opened) return opened.project;
  const address = completeUrl(url ?? "");
  if (opened && (needed || appOrigins(opened.project).includes(urlOrigin(address)))) {
    const { manual } = opened.project;
    return { ...opened.project, manual: { ...manual, app: { ...manual.app, url: address } } };
  }
  const bare = projectForUrl(address, caller.cwd);
  return locale === undefined ? bare : { ...bare, manual: { ...bare.manual, locales: [locale] } };
}

function chapterFor(project: Project, { chapter: id, step }: ProbeOptions): Chapter | undefined {
  const next = [command("probe", "--help")];
  if (id === undefined && step !== undefined) fail("USAGE", "--step needs --chapter.", { next });
  const [chapter] = id === undefined ? [] : selectChapters(project, [id]);
  if (chapter && step !== undefined && step > chapter.steps.length) {
    fail(
      "USAGE",
      `--step ${step} is past the end of ${chapter.id}, which has ${chapter.steps.length} steps.`,
      { next },
    );
  }
  return chapter;
}

/** Stops at the first step that fails, so that the listing shows the screen on which it did. */
async function performAll(
  session: Session,
  steps: PlannedStep[],
  from: number,
  options: ProbeOptions,
): Promise<Problem[]> {
  for (const [index, planned] of [...steps.entries()].slice(from)) {
    try {
      await session.perform(planned);
    } catch (thrown) {
      if (!(thrown instanceof StepFailure) || /^(PAGE_HUNG|REDACT_NO_MATCH)$/.test(thrown.problems[0].code))
        throw thrown;
      const before = steps
        .slice(0, index)
        .filter(({ step }) => !session.secrets.shownIn(JSON.stringify(step)));
      return thrown.problems.map((problem) => ({
        ...problem,
        next: [probeAgainCommand({ ...options, all: true }, before)],
      }));
    }
  }
  return [];
}

function probeAgainCommand(options: ProbeOptions, steps: PlannedStep[]): string {
  const valued = (["url", "mode", "locale", "variant", "role", "chapter", "step"] as const).flatMap(
    (flag) => {
      const value = options[flag];
      return value === undefined ? [] : [`--${flag}`, value];
    },
  );
  const switches = (["all", "pick"] as const).filter((flag) => options[flag]).map((flag) => `--${flag}`);
  return command(
    "probe",
    ...valued,
    ...steps.flatMap(({ step }) => ["--after", JSON.stringify(step)]),
    ...switches,
  );
}

import type { Edition } from "../../manifest/edition.js";
import type { Path, PlannedStep, Project } from "../../manifest/project.js";
import type { Point } from "../../record/boxes.js";
import type { StepRecord } from "../../record/record.js";
import type { Code } from "../../report/codes.js";
import { error, Failure, type Problem, type ProblemDetails } from "../../report/problem.js";
import type { Secrets } from "../../secrets/store.js";
import type { AppHealth } from "../health/app-health.js";
import type { Network } from "../network/network.js";
import type { Redactor } from "../redaction/redactor.js";
import type { SessionCheck } from "../sign-in/session-check.js";
import type { ScreenInspector } from "../targets/inspector.js";
import type { PageTime } from "../time/page-time.js";
import type { Downloads } from "../window/downloads.js";
import type { OpenPages } from "../window/open-pages.js";
import type { ElementRef, PageBridge } from "../window/page-bridge.js";
import type { EnteredValues } from "./entered-values.js";
import type { InputPlace } from "./observer.js";

/** What the steps of one session share. */
export interface SessionState {
  project: Project;
  edition: Edition;
  /** What relative addresses start from. */
  home: string;
  pictures: boolean;
  pages: OpenPages;
  time: PageTime;
  inspector: ScreenInspector;
  secrets: Secrets;
  redactor: Redactor;
  /**
   * Where the pointer rests. `fromHover` when it must stay there, as after a `hover`; `titled` when that shows a
   * `title`.
   */
  pointer?: { bridge: PageBridge; on: ElementRef; point: Point; fromHover: boolean; titled?: boolean };
  network: Network;
  health: AppHealth;
  /** Present when a role is signed in. */
  sessionCheck?: SessionCheck;
  downloads: Downloads;
  /** The window is a desktop app's own. */
  desktop: boolean;
  entered: EnteredValues;
  /** The step that last sent an input. */
  lastInput?: PlannedStep;
  /** The texts of the native dialogs that were raised since that input. */
  dialogTexts?: string[];
  /** Adds a line to the call log. It is printed at once with `--verbose`, so it holds none of the app's words. */
  log(line: string): void;
}

/** One step on its way through the runner. */
export interface StepContext extends SessionState {
  session: SessionState;
  planned: PlannedStep;
  /** Milliseconds that the step may wait. */
  timeout: number;
  record: StepRecord;
  readonly bridge: PageBridge;
  /** Call just before each input. The writes and dialogs that follow are attributed to this step. */
  act(on?: ElementRef & InputPlace): Promise<void>;
  warn(code: Code, message: string, slot?: Path): void;
}

/** A step's failure, with the target at fault. The session adds the place and the next command. */
export class StepFailure extends Failure {
  constructor(
    problem: Problem,
    readonly slot: Path = [],
  ) {
    super(problem);
  }
}

export function failStep(code: Code, message: string, slot: Path = [], details: ProblemDetails = {}): never {
  throw new StepFailure(error(code, message, details), slot);
}

/** Path and hash. A query string may hold a token, and seldom tells one screen from another. */
export function currentRoute(bridge: Pick<PageBridge, "page">): string {
  return toRoute(bridge.page.url());
}

/** Without the query, which may hold a token, and without the folder of a file. */
export function toRoute(url: string): string {
  const { pathname, hash, protocol } = new URL(url);
  const path = protocol === "file:" ? pathname.slice(pathname.lastIndexOf("/")) : pathname;
  return path + hash.replace(/\?.*|^#[^/!].*=.*/, "");
}

import { isDeepStrictEqual } from "node:util";
import type { Response } from "playwright";
import { type AllowableCode, acts, isAllowed, lastAction } from "../../manifest/allow.js";
import type { PlannedStep } from "../../manifest/project.js";
import { localTarget, namedBy } from "../../manifest/targets.js";
import { type Health, matchesLocked } from "../../record/health.js";
import type { LockEntry, LockStep } from "../../record/lock.js";
import { stablePath } from "../../record/stable.js";
import { probeCommand, rerunCommand } from "../../report/next.js";
import { error, type Problem, warning } from "../../report/problem.js";
import type { WritePolicy } from "../network/guard.js";
import type { Network } from "../network/network.js";
import { isSafe } from "../network/request.js";
import { refused, type WriteScope } from "../network/write-problems.js";
import { withPosition } from "../session/problem-position.js";
import type { KnownPolls } from "../time/known-polls.js";
import type { AppError, AppMonitor } from "./monitor.js";

export interface HealthOptions extends WriteScope {
  policy: WritePolicy;
  locked?: LockEntry;
  /** Errors that are new since the lock are only warned of, and go into it. */
  force?: boolean;
  concurrent?: boolean;
}

export function allowAdvice(code: AllowableCode): string {
  return `If the chapter shows this on purpose, add \`allow: [${code}]\` to the step.`;
}

/** Compares the app's failed loads, script errors and refused writes with the lock and with what the steps `allow`. */
export class AppHealth {
  /** The step under way. There is none at the start page. */
  step: PlannedStep | undefined;
  startRoute = "";
  readonly warnings: Problem[] = [];
  /** While this is set, an error that `run --force` would accept fails no step, and goes into `deferred`. */
  defersNewErrors = false;
  /** By the error's name. */
  readonly deferred = new Map<string, Problem>();
  private readonly tolerated = new Set<string>();
  private readonly acceptedPages = new WeakSet<Response>();

  constructor(
    readonly monitor: AppMonitor,
    private readonly network: Network,
    private readonly polls: KnownPolls,
    private readonly options: HealthOptions,
  ) {}

  allows(code: AllowableCode): boolean {
    return isAllowed(code, this.options.chapter?.plan ?? [], this.step);
  }

  /** Whether the chapter means to show this error page. */
  acceptsErrorPage(response: Response): boolean {
    const request = { method: response.request().method(), url: response.url() };
    const { network } = this;
    const expected =
      !isSafe(request.method) &&
      (network.isReplaced(request) ||
        network.guard.expects(request, response.status()) ||
        this.allows("WRITE_FAILED"));
    if (expected || this.allows("HTTP_ERROR")) this.acceptedPages.add(response);
    return this.acceptedPages.has(response);
  }

  /**
   * Whether the locked run took the same steps as this one. An edited chapter may reach screens that the lock does
   * not cover.
   */
  isComparable(): boolean {
    const { locked, chapter, edition } = this.options;
    if (!locked?.health || !chapter || locked.steps[0]?.route !== stablePath(this.startRoute)) return false;
    const action = lastAction(chapter.plan, this.step);
    if (!action) return true;
    const before = locked.steps.filter(acts);
    const names = (steps: Pick<LockStep, "action">[]): string => steps.map((step) => step.action).join();
    const now = chapter.plan.map(({ step }) => step).filter(acts);
    // Targets may have been repaired, and checks or pictures added.
    if (chapter.plan.includes(action) && names(before) === names(now)) return true;
    const named = namedBy(action.step);
    const target = named && JSON.parse(JSON.stringify(localTarget(named, edition)));
    return !!target && before.some(({ snapshots: [own] }) => isDeepStrictEqual(own?.target, target));
  }

  /** The writes that the app has refused since the last call. */
  takeWriteFaults(): Problem[] {
    const writes = this.network.guard.refusedWrites();
    this.network.guard.clearRefused();
    if (this.options.policy === "signIn" || this.allows("WRITE_FAILED")) return [];
    return writes.map((write) => refused(this.options, write));
  }

  /** The first thing that has gone wrong since the last call. With `warnOnly`, each is a warning instead. */
  takeFault({ warnOnly = false } = {}): Problem | undefined {
    if (this.options.concurrent && this.monitor.socketSends)
      return error(
        "WRITE_BLOCKED",
        "What the page sent over a WebSocket was held back, as other chapters are running.",
      );
    const errors = this.monitor.pending();
    this.monitor.clear();
    const faults = [...this.takeWriteFaults(), ...errors.flatMap((each) => this.judge(each) ?? [])];
    const failure = warnOnly ? undefined : faults.find(({ severity }) => severity === "error");
    for (const fault of failure ? [] : faults) {
      if (this.warnings.some(({ message }) => message === fault.message)) continue;
      this.warnings.push(withPosition({ ...fault, severity: "warning" }, this.options, this.step));
    }
    return failure;
  }

  /** Whether the app has just answered 401 where the lock and the chapter do not expect it. */
  sawUnauthorized(): boolean {
    const { guard } = this.network;
    const isNew = (each: AppError): boolean => each.status === 401 && !this.isLocked(each);
    return guard.refusedWrites().some(({ status }) => status === 401) || this.monitor.pending().some(isNew);
  }

  private isLocked({ name }: AppError): boolean {
    return !!this.options.locked?.health?.errors.some((locked) => matchesLocked(locked, name));
  }

  /** For a fault that the locked run did not have: an error, or a warning when the run is forced. */
  regression(code: AllowableCode, description: string): Problem {
    const { options } = this;
    const message = `${description}, which did not happen in the last good run.`;
    if (options.force) return { ...error(code, `${message} The lock now accepts it.`), severity: "warning" };
    const next = [
      probeCommand(options, Math.max(0, (this.step?.number ?? 0) - 1)),
      rerunCommand(options, "--force"),
    ];
    return error(code, `${message} If it does no harm, \`run --force\` accepts it. ${allowAdvice(code)}`, {
      next,
    });
  }

  summary(): Health {
    const polls = this.polls.toLocked();
    return {
      errors: [...this.tolerated].sort(),
      ...(polls.length > 0 && { polls }),
      ...(this.monitor.socketSends && { socketSends: true }),
    };
  }

  private judge(fault: AppError): Problem | undefined {
    const { code, name, description, fatal } = fault;
    const { policy, force } = this.options;
    if (policy === "signIn") return undefined;
    const isNew = !fatal && !this.isLocked(fault) && this.isComparable();
    const allowed = this.allows(code);
    if (!fatal && (!isNew || (force && !allowed))) this.tolerated.add(name);
    if (allowed) return undefined;
    if (isNew && this.defersNewErrors) this.deferred.set(name, this.regression(code, description));
    if (isNew) return this.deferred.has(name) ? undefined : this.regression(code, description);
    if (!fatal) {
      const doubt = `${description}. Make sure that the pictures do not need it: from now on it counts as optional.`;
      return fault.essential && !this.isLocked(fault) ? warning(code, doubt) : undefined;
    }
    const message = `${description}, so the page lacks what it asked for. If the manual does not need it, put it under \`block\` or \`mocks\`. ${allowAdvice(code)}`;
    return error(code, message);
  }
}

import type { Traffic, Write } from "../../record/record.js";
import type { Problem } from "../../report/problem.js";
import type { Secrets } from "../../secrets/store.js";
import { urlOrigin } from "../app/address.js";
import { muteSocketsScript } from "../window/mute-sockets.js";
import { type Credentials, createCredentials } from "./credentials.js";
import { writeFieldNames } from "./fields.js";
import { isGraphqlQuery } from "./graphql.js";
import { WriteGuard, type WritePolicy } from "./guard.js";
import { type LoadedMock, mockFor } from "./mocks.js";
import { matcherFor, type RequestMatcher } from "./pattern.js";
import { ReadOnlyRules } from "./read-only.js";
import {
  type HeldRequest,
  isSafe,
  isSameSite,
  type RequestDecision,
  type RequestOutcome,
} from "./request.js";
import { dropped, interceptorFailed, outside, unattributed, type WriteScope } from "./write-problems.js";

export interface NetworkOptions extends WriteScope {
  policy: WritePolicy;
  confine?: boolean;
  readOnly?: boolean;
  secrets: Secrets;
  signal: AbortSignal;
  home: string;
  origins: string[];
  mocks: LoadedMock[];
}

/** What happens to the requests of one window, and what became of them. */
export class Network {
  /** The step under way. The runner sets it. */
  step = 0;
  /** Asked about every write before the policy is. */
  permit?: (write: Write) => boolean;
  /** Set when the chapter is over. Later writes are dropped, and not reported. */
  sealed = false;
  /** How many requests other than navigations have been decided on. */
  requestCount = 0;
  readonly guard: WriteGuard;
  /** Present in a window that must change nothing. */
  readonly readOnly?: ReadOnlyRules;
  /** Whether requests that cannot write need a decision too. */
  readonly interceptsAll: boolean;
  private readonly credentials?: Credentials;
  private readonly reads: RequestMatcher[];
  private readonly block: RequestMatcher[];
  private readonly mocked = new Set<string>();
  /** The GraphQL queries so far, which only their bodies tell from writes. */
  private readonly queries = new Set<string>();
  /** The ids of the requests that would replace a page, until they are answered. */
  private readonly navigations = new Set<string>();
  private readonly unseen = new Set<string>();
  private readonly authorizations = new Map<string, string>();

  constructor(private readonly options: NetworkOptions) {
    const { project, secrets, mocks } = options;
    const matchers = (patterns: string[] = []): RequestMatcher[] =>
      patterns.map((each) => matcherFor(secrets.expand(each)));
    this.guard = new WriteGuard(options);
    this.credentials = createCredentials(project, secrets);
    this.reads = matchers(project.manual.reads);
    this.block = matchers(project.manual.block);
    this.readOnly = options.readOnly ? new ReadOnlyRules(options.home, this.reads) : undefined;
    this.interceptsAll = !!(this.credentials ?? this.readOnly) || mocks.length + this.block.length > 0;
  }

  /** The first write that was stopped or whose outcome is unknown. Ask again after the window has closed. */
  firstViolation(): Problem | undefined {
    return this.guard.violations[0];
  }

  /** Forgets the violations so far, for a session that goes on after one. */
  clearViolations(): void {
    this.guard.violations.length = 0;
  }

  /** Writes that were due and never came, and warnings of unknown outcomes. Ask after the window has closed. */
  missingWrites(): Problem[] {
    return [
      ...this.guard.shortfall(),
      ...this.guard.warnings,
      ...dropped(this.options, this.readOnly?.dropped ?? []),
    ];
  }

  traffic(): Traffic {
    const writes = this.guard.writes.map((write) => ({ ...write }));
    return {
      writes,
      mocked: [...this.mocked].sort(),
      unseen: [...this.unseen].sort(),
    };
  }

  async decide(request: HeldRequest): Promise<RequestDecision> {
    if (request.kind !== "page") this.requestCount++;
    if (request.kind === "page" && this.options.confine && !this.inApp(request.url)) {
      this.guard.violations.push(outside(this.options, this.step, urlOrigin(request.url)));
      return { stop: true };
    }
    const mock = mockFor(this.options.mocks, request);
    if (mock?.pattern !== undefined) this.mocked.add(mock.pattern);
    if (mock) return { reply: mock.reply };
    if (this.block.some((matches) => matches(request))) return { stop: true };
    const write = this.toWrite(request);
    const awaited = !this.isRead(request) && !(await isGraphqlQuery(request));
    if (!awaited && !this.isRead(request)) this.queries.add(`${request.url} ${request.body}`);
    const reason = this.readOnly?.judge(request, awaited);
    if (reason) {
      const toApp = this.options.origins.some((origin) => isSameSite(origin, request.url));
      const incidental = !toApp || request.kind === "beacon";
      if (!this.sealed)
        this.readOnly?.dropped.push({
          method: write.method,
          path: write.path,
          step: this.step,
          reason,
          incidental,
        });
      return { stop: true };
    }
    if (awaited && (this.sealed || !(await this.guard.admit(request, write, this.permit?.(write) ?? true)))) {
      return { stop: true };
    }
    const append = this.readOnly && request.mayStartWorker ? muteSocketsScript : undefined;
    if (request.kind !== "page") return { awaited, headers: this.headersToSend(request), append };
    await this.untilPageWritesAnswered();
    this.navigations.add(request.id);
    return { awaited: true, headers: this.headersToSend(request) };
  }

  /** A navigation can reach us before a write that the page sent first, so its answer waits for writes too. */
  async ended(id: string, ending: RequestOutcome): Promise<void> {
    this.guard.ended(id, ending);
    if (this.navigations.delete(id)) await this.untilPageWritesAnswered();
  }

  /** Leaving a page cancels its requests, and their outcomes would stay unknown. */
  private untilPageWritesAnswered(): Promise<void> {
    return this.guard.untilAnswered(({ request: { kind } }) => kind === "other");
  }

  isRead(request: { method: string; url: string }): boolean {
    return isSafe(request.method) || this.reads.some((matches) => matches(request));
  }

  /** Whether the request is a write, whose answer the guard judges. Ask once it has been decided on. */
  isWrite(request: { method: string; url: string; body?: string }): boolean {
    return !this.isRead(request) && !this.queries.has(`${request.url} ${request.body}`);
  }

  /** The headers that the page would send to `url`, cookies aside. */
  headersFor(url: string): Record<string, string> {
    const authorization = this.authorizations.get(urlOrigin(url));
    const own: Record<string, string> = authorization === undefined ? {} : { authorization };
    return (this.atOrigin(url) && this.credentials?.(own)) || own;
  }

  /** An app that is a file reaches as far as its folder. */
  inApp(url: string): boolean {
    const { home } = this.options;
    return url.startsWith("file:")
      ? home.startsWith("file:") && url.startsWith(new URL(".", home).href)
      : this.atOrigin(url);
  }

  /** Whether the manual itself answers or drops this request, so that its outcome is not the app's doing. */
  isReplaced(request: { method: string; url: string }): boolean {
    return [...this.options.mocks.map(({ matches }) => matches), ...this.block].some((matches) =>
      matches(request),
    );
  }

  reportException(request: { method: string; url: string }, thrown: unknown): void {
    const name = `${request.method} ${this.displayPath(request.url)}`;
    this.guard.violations.push(interceptorFailed(this.options, this.step, name, thrown));
  }

  reportUnattributed(request: HeldRequest): void {
    const write = this.toWrite(request);
    this.guard.writes.push(write);
    this.guard.violations.push(unattributed(this.options, write));
  }

  cannotSee(channel: string, url?: string): void {
    this.unseen.add(
      url === undefined ? channel : `${channel} ${this.displayPath(url.replace(/^ws/, "http"))}`,
    );
  }

  private headersToSend({ url, headers }: HeldRequest): Record<string, string> | undefined {
    if (headers.authorization !== undefined) this.authorizations.set(urlOrigin(url), headers.authorization);
    return this.atOrigin(url) ? this.credentials?.(headers) : undefined;
  }

  private atOrigin(url: string): boolean {
    return this.options.origins.includes(urlOrigin(url));
  }

  private toWrite(request: HeldRequest): Write {
    const { method, url } = request;
    // What a page reports to other services may differ from run to run.
    const fields = isSafe(method) || !this.atOrigin(url) ? undefined : writeFieldNames(request);
    return { method, path: this.displayPath(url), step: this.step, outcome: "stopped", fields };
  }

  /** The path, with the origin in front when that is not the app's. */
  displayPath(url: string): string {
    if (!URL.canParse(url)) return "an unreadable address";
    return (urlOrigin(url) === urlOrigin(this.options.home) ? "" : urlOrigin(url)) + new URL(url).pathname;
  }
}

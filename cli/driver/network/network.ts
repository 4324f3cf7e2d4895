import type { Traffic, Write } from "../../record/record.js";
import type { Problem } from "../../report/problem.js";
import type { Secrets } from "../../secrets/store.js";
import { originOf } from "../app/address.js";
import { type Credentials, createCredentials } from "./credentials.js";
import { writeFieldNames } from "./fields.js";
import { isGraphqlQuery } from "./graphql.js";
import { WriteGuard, type WritePolicy } from "./guard.js";
import { type LoadedMock, mockFor } from "./mocks.js";
import { type Matcher, matcherFor } from "./pattern.js";
import { type HeldRequest, isSafe, type RequestDecision } from "./request.js";
import { outside, unattributed, type WriteScope } from "./write-problems.js";

export interface NetworkOptions extends WriteScope {
  policy: WritePolicy;
  confine?: boolean;
  secrets: Secrets;
  signal: AbortSignal;
  home: string;
  origins: string[];
  mocks: LoadedMock[];
}

/**
 * When a reused connection drops before any answer, Chromium sends the request again, out of our sight.
 * The server's interim "100 Continue" counts as an answer.
 */
const SENT_ONCE = { expect: "100-continue" };

/** What happens to the requests of one window, and what became of them. */
export class Network {
  /** The step under way. The runner sets it. */
  step = 0;
  /** Asked about every write before the policy is. */
  permit?: (write: Write) => boolean;
  /** Once set, writes are dropped without a word: the chapter is over. */
  sealed = false;
  readonly guard: WriteGuard;
  /** Whether requests that cannot write need a decision too. */
  readonly everything: boolean;
  private readonly credentials?: Credentials;
  private readonly reads: Matcher[];
  private readonly block: Matcher[];
  private readonly mocked = new Set<string>();
  private readonly unseen = new Set<string>();
  private readonly authorizations = new Map<string, string>();

  constructor(private readonly options: NetworkOptions) {
    const { project, secrets, mocks } = options;
    const matchers = (patterns: string[] = []): Matcher[] =>
      patterns.map((each) => matcherFor(secrets.expand(each)));
    this.guard = new WriteGuard(options);
    this.credentials = createCredentials(project, secrets);
    this.reads = matchers(project.manual.reads);
    this.block = matchers(project.manual.block);
    this.everything = this.credentials !== undefined || mocks.length + this.block.length > 0;
  }

  /** The first write that was stopped or whose outcome is unknown. Ask again after the window has closed. */
  firstViolation(): Problem | undefined {
    return this.options.secrets.scrub(this.guard.violations[0]);
  }

  /** Forgets the breaches so far, for a session that goes on after one. */
  clearViolations(): void {
    this.guard.violations.length = 0;
  }

  /** Writes that were due and never came, and warnings of unknown outcomes. Ask after the window has closed. */
  missingWrites(): Problem[] {
    return this.options.secrets.scrub([...this.guard.shortfall(), ...this.guard.warnings]);
  }

  traffic(): Traffic {
    const writes = this.guard.writes.map((write) => ({ ...write }));
    return this.options.secrets.scrub({
      writes,
      mocked: [...this.mocked].sort(),
      unseen: [...this.unseen].sort(),
    });
  }

  async decide(request: HeldRequest): Promise<RequestDecision> {
    if (request.kind === "page" && this.options.confine && !this.inApp(request.url)) {
      this.guard.violations.push(outside(this.options, this.step, originOf(request.url)));
      return { stop: true };
    }
    const mock = mockFor(this.options.mocks, request);
    if (mock?.pattern !== undefined) this.mocked.add(mock.pattern);
    if (mock) return { reply: mock.reply };
    if (this.block.some((matches) => matches(request))) return { stop: true };
    const write = this.writeOf(request);
    const awaited = !this.isRead(request) && !(await isGraphqlQuery(request));
    if (awaited && (this.sealed || !(await this.guard.admit(request, write, this.permit?.(write) ?? true)))) {
      return { stop: true };
    }
    // Leaving a page cancels its requests, and their outcomes would stay unknown.
    if (request.kind === "page") await this.guard.untilAnswered(({ request: { kind } }) => kind === "other");
    return { awaited, headers: this.headersOf(request, awaited) };
  }

  isRead(request: { method: string; url: string }): boolean {
    return isSafe(request.method) || this.reads.some((matches) => matches(request));
  }

  /** The headers that the page would send to `url`, cookies aside. */
  headersFor(url: string): Record<string, string> {
    const authorization = this.authorizations.get(originOf(url));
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

  stranded(request: HeldRequest): void {
    const write = this.writeOf(request);
    this.guard.writes.push(write);
    this.guard.violations.push(unattributed(this.options, write));
  }

  cannotSee(channel: string, url?: string): void {
    this.unseen.add(url === undefined ? channel : `${channel} ${this.pathOf(url.replace(/^ws/, "http"))}`);
  }

  private headersOf({ url, headers }: HeldRequest, write: boolean): Record<string, string> | undefined {
    if (headers.authorization !== undefined) this.authorizations.set(originOf(url), headers.authorization);
    const own = write ? { ...headers, ...SENT_ONCE } : undefined;
    return (this.atOrigin(url) && this.credentials?.(own ?? headers)) || own;
  }

  private atOrigin(url: string): boolean {
    return this.options.origins.includes(originOf(url));
  }

  private writeOf(request: HeldRequest): Write {
    const { method, url } = request;
    // What a page reports to other services may differ from run to run.
    const fields = isSafe(method) || !this.atOrigin(url) ? undefined : writeFieldNames(request);
    return { method, path: this.pathOf(url), step: this.step, outcome: "stopped", fields };
  }

  private pathOf(url: string): string {
    return (originOf(url) === originOf(this.options.home) ? "" : originOf(url)) + new URL(url).pathname;
  }
}

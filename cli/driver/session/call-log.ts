import type { BrowserContext, Page, Request, Response } from "playwright";
import { namedBy } from "../../manifest/targets.js";
import { writeTarget } from "../../report/text.js";
import { logVerbose } from "../../report/verbose.js";
import { disclose } from "../../secrets/disclose.js";
import type { Secrets } from "../../secrets/store.js";
import { ownTarget } from "../targets/resolve.js";
import type { StepContext } from "./context.js";
import type { InputPlace, StepObserver } from "./observer.js";

const KEPT_LINES = 30;
const KEPT_ERRORS = 10;

/** A part of a path that is no plain word may be a secret that nobody has named yet. The query is left out too. */
function describeRequest(request: Request): string {
  const { protocol, host, pathname } = new URL(request.url());
  const isWord = (part: string): boolean => /^([a-z]{0,16}([._-][a-z]{1,16}){0,3}|v?\d{1,3})$/.test(part);
  const path = pathname.split("/").map((part) => (isWord(part) ? part : "*"));
  return `${request.method()} ${protocol}//${host}${protocol.startsWith("http") ? path.join("/") : ""}`;
}

/** What one session does and waits for: all of it for `--verbose`, and the current step's part for its problem. */
export class CallLog implements StepObserver {
  private recent: string[] = [];

  constructor(
    private readonly browserContext: BrowserContext,
    private readonly secrets: Secrets,
    private readonly scope: string,
  ) {
    browserContext.on("response", this.onResponse).on("requestfailed", this.onFailure);
  }

  log(line: string): void {
    this.recent = [...this.recent.slice(1 - KEPT_LINES), line];
    logVerbose(() => `[${this.scope}] ${disclose(line, this.secrets)}`);
  }

  lines(): string[] {
    return this.recent;
  }

  before(context: StepContext): void {
    const { number, step } = context.planned;
    this.recent = [];
    const target = namedBy(step) ? ` ${writeTarget(ownTarget(context).target)}` : "";
    this.log(`step ${number}: ${step.action}${target}`);
  }

  input(_context: StepContext, { point }: InputPlace): void {
    this.log(point ? `input at ${Math.round(point.x)},${Math.round(point.y)}` : "input");
  }

  after({ planned }: StepContext): void {
    this.log(`step ${planned.number} passed`);
  }

  stopListening(): void {
    this.browserContext.off("response", this.onResponse).off("requestfailed", this.onFailure);
  }

  private readonly onResponse = (response: Response): void =>
    this.log(`${describeRequest(response.request())} answered ${response.status()}`);

  private readonly onFailure = (request: Request): void =>
    this.log(`${describeRequest(request)} failed: ${request.failure()?.errorText}`);
}

/** What the current document has logged as an error or thrown. Playwright keeps both, so nothing has to listen. */
export async function consoleErrors(page: Page): Promise<string[]> {
  const filter = "since-navigation";
  const [messages, thrown] = await Promise.all([
    page.consoleMessages({ filter }),
    page.pageErrors({ filter }),
  ]);
  const logged = messages.filter((message) => message.type() === "error").map((message) => message.text());
  return [
    ...new Set([...logged, ...thrown.map(({ name, message }) => `Uncaught ${name}: ${message}`)]),
  ].slice(-KEPT_ERRORS);
}

import { STATUS_CODES } from "node:http";
import type { Browser, CDPSession } from "playwright";
import { type HeldRequest, isSafe, type RequestDecision, type RequestOutcome } from "./request.js";
import { type Sender, Senders } from "./senders.js";

/** Decides on the requests of one open window. */
export interface Watcher {
  /** Whether it must also see scripts, styles, pictures and the like, which cannot write. */
  interceptsAll: boolean;
  owns(sender: Sender | undefined): boolean;
  decide(request: HeldRequest): Promise<RequestDecision>;
  /** The answer is held until this settles. */
  ended(id: string, ending: RequestOutcome): Promise<void>;
  /** Called for a write that was stopped because its window is unknown. */
  reportUnattributed(request: HeldRequest): void;
  /** Told of a request that was stopped because our own code threw. */
  reportException(request: Paused["request"], thrown: unknown): void;
  close(): Promise<void>;
}

interface Paused {
  requestId: string;
  redirectedRequestId?: string;
  frameId: string;
  resourceType: string;
  request: { url: string; method: string; headers: Record<string, string>; postData?: string };
  responseStatusCode?: number;
  responseErrorReason?: string;
  responseHeaders?: { name: string; value: string }[];
}

/** What the browser says of a request that the page has dropped meanwhile, or once it has closed. */
const REQUEST_GONE =
  /Invalid InterceptionId|Invalid state for|Fetch domain is not enabled|has been closed|(Target|Session) (closed|crashed)/i;
const CAN_WRITE = ["Document", "XHR", "Fetch", "Ping", "CSPViolationReport", "Other"] as const;

/**
 * Holds requests in the browser process. Playwright's routes belong to a page, and so miss redirects,
 * shared workers and what a page sends as it closes.
 */
export class Interceptor {
  readonly senders: Senders;
  private readonly session: Promise<CDPSession>;
  private readonly watchers = new Set<Watcher>();
  private readonly closedContexts = new Set<string | undefined>();
  /** By request, what is added to its answer. */
  private readonly appended = new Map<string, string>();
  private holding: { interceptsAll: boolean; begun: Promise<unknown> } | undefined;

  /** In a `shared` browser, a request from an unknown frame may be that of one of the user's own tabs. */
  constructor(
    browser: Browser,
    private readonly options = { shared: false },
  ) {
    this.session = browser.newBrowserCDPSession();
    this.senders = new Senders(this.session);
    const listen = (session: CDPSession): unknown =>
      session.on("Fetch.requestPaused", (paused) =>
        this.handle(session, paused).catch((thrown) => this.abandon(session, paused, thrown)),
      );
    this.session.then(listen, () => {});
    for (const context of options.shared ? browser.contexts() : []) {
      for (const page of context.pages()) void this.senders.followPage(page);
      context.on("page", (page) => this.senders.followPage(page));
    }
  }

  async watch(watcher: Watcher): Promise<void> {
    this.watchers.add(watcher);
    const { interceptsAll } = watcher;
    if (!this.holding || (interceptsAll && !this.holding.interceptsAll)) {
      const patterns = interceptsAll ? [{}] : CAN_WRITE.map((resourceType) => ({ resourceType }));
      const begun = this.session.then((session) => session.send("Fetch.enable", { patterns }));
      this.holding = { interceptsAll, begun };
    }
    await this.holding.begun;
  }

  /** Whatever the context still sends is dropped, unless a later window takes it over. */
  forget(watcher: Watcher, closedContext?: string): void {
    if (closedContext !== undefined) this.closedContexts.add(closedContext);
    this.watchers.delete(watcher);
  }

  /** The browser lets held requests go when we leave, so windows must close first. */
  async closeWindows(): Promise<void> {
    await Promise.allSettled([...this.watchers].map((watcher) => watcher.close()));
  }

  browserAnswers(): Promise<boolean> {
    return this.session.then((session) => session.send("Browser.getVersion")).then(Boolean, () => false);
  }

  private async handle(session: CDPSession, paused: Paused): Promise<unknown> {
    const { requestId } = paused;
    const ending = paused.responseErrorReason ?? paused.responseStatusCode;
    if (ending !== undefined) {
      await Promise.all([...this.watchers].map((watcher) => watcher.ended(requestId, ending)));
      return this.releaseAnswer(session, paused);
    }
    const verdict = await this.decide(paused);
    if ("stop" in verdict) {
      // An aborted navigation leaves its page as it was; any other failure puts an error page there.
      const errorReason = paused.resourceType === "Document" ? "Aborted" : "BlockedByClient";
      return session.send("Fetch.failRequest", { requestId, errorReason });
    }
    if ("reply" in verdict) {
      const { status, headers, body } = verdict.reply;
      const reply = {
        responseCode: status,
        responseHeaders: entries(headers),
        body: Buffer.from(body).toString("base64"),
      };
      return session.send("Fetch.fulfillRequest", {
        requestId,
        responsePhrase: STATUS_CODES[status] ?? "Unknown",
        ...reply,
      });
    }
    const headers = verdict.headers && entries(verdict.headers);
    if (verdict.append) this.appended.set(requestId, verdict.append);
    const interceptResponse = verdict.awaited || !!verdict.append;
    return session.send("Fetch.continueRequest", { requestId, headers, interceptResponse });
  }

  private async releaseAnswer(session: CDPSession, paused: Paused): Promise<unknown> {
    const { requestId, responseStatusCode, responseHeaders = [] } = paused;
    const tail = this.appended.get(requestId);
    this.appended.delete(requestId);
    const type = responseHeaders.find(({ name }) => /^content-type$/i.test(name))?.value ?? "";
    if (!tail || responseStatusCode !== 200 || !/(java|ecma)script/i.test(type))
      return session.send("Fetch.continueRequest", { requestId });
    const { body, base64Encoded } = await session.send("Fetch.getResponseBody", { requestId });
    const script = Buffer.concat([Buffer.from(body, base64Encoded ? "base64" : "utf8"), Buffer.from(tail)]);
    return session.send("Fetch.fulfillRequest", {
      requestId,
      responseCode: 200,
      responseHeaders: responseHeaders.filter(({ name }) => !/^content-(length|encoding)$/i.test(name)),
      body: script.toString("base64"),
    });
  }

  private async abandon(session: CDPSession, paused: Paused, thrown: unknown): Promise<void> {
    if (REQUEST_GONE.test(String(thrown))) return;
    const sender = await this.senders.find(paused.frameId).catch(() => undefined);
    for (const watcher of this.watchers)
      if (!sender || watcher.owns(sender)) watcher.reportException(paused.request, thrown);
    await session
      .send("Fetch.failRequest", { requestId: paused.requestId, errorReason: "Aborted" })
      .catch(() => {});
  }

  private async decide(paused: Paused): Promise<RequestDecision> {
    const sender = await this.senders.find(paused.frameId);
    const request = toHeldRequest(paused, sender);
    const watcher = [...this.watchers].find((each) => each.owns(sender));
    if (watcher) return watcher.decide(request);
    if (sender) return this.closedContexts.has(sender.contextId) ? { stop: true } : {};
    if (isSafe(request.method) || this.options.shared) return {};
    for (const each of this.watchers) each.reportUnattributed(request);
    return { stop: true };
  }
}

function toHeldRequest(
  { requestId, redirectedRequestId, request, resourceType }: Paused,
  sender?: Sender,
): HeldRequest {
  const { url, method, postData } = request;
  const headers = Object.fromEntries(
    Object.entries(request.headers).map(([name, value]) => [name.toLowerCase(), value]),
  );
  const document = sender?.target?.type === "page" ? "page" : "frame";
  const other = ["Ping", "CSPViolationReport"].includes(resourceType) ? "beacon" : "other";
  const kind = resourceType === "Document" ? document : other;
  return {
    id: requestId,
    redirectedFrom: redirectedRequestId,
    method: method.toUpperCase(),
    url,
    headers,
    body: postData,
    kind,
    mayStartWorker: resourceType === "Other",
  };
}

function entries(headers: Record<string, string>): { name: string; value: string }[] {
  return Object.entries(headers).map(([name, value]) => ({ name, value }));
}

import { createHash } from "node:crypto";
import pLimit from "p-limit";
import type { APIResponse, Page, Request, Response, WebSocket } from "playwright";
import { requestWithCookies } from "../app/request.js";
import type { Session } from "../session/session.js";
import { defaultTimeout } from "../window/injected-script.js";

/** A development server's reload channel brings nothing to the screen. Vite's is known only by its greeting. */
const RELOAD_CHANNEL = /hmr|livereload/;
const RELOAD_MESSAGE = /^\{"type":"(connected|ping)"\}$/;
const GIVEN_UP = /ERR_(ABORTED|BLOCKED_BY_CLIENT)/;
const REQUESTS_AT_ONCE = 6;
const FAILED = "failed";

/** What a window has loaded, so that one can tell later whether loading it again would give the same screen. */
export class LoadedResponses {
  private readonly loaded: { request: Request; answer: Promise<string> }[] = [];
  private readonly open = new Set<Request>();
  private unverifiable: string | undefined;
  private idle = false;

  /** Create it before the session opens its start page. */
  constructor(readonly session: Session) {
    const { context, page } = session.window;
    this.watchPage(page);
    context.on("page", (opened) => this.watchPage(opened));
    context.on("request", (request) => {
      if (this.idle && request.isNavigationRequest())
        this.unverifiable ??= "the page has navigated by itself";
      if (!/^(data|blob):/.test(request.url())) this.open.add(request);
    });
    context.on("requestfinished", (request) => this.note(request, request.response().then(describeAnswer)));
    context.on("requestfailed", (request) =>
      this.note(
        request,
        GIVEN_UP.test(request.failure()?.errorText ?? "") ? undefined : Promise.resolve(FAILED),
      ),
    );
  }

  /** Why the screen cannot be vouched for by asking the server again, if so. From now on the page must not navigate. */
  async pause(): Promise<string | undefined> {
    const { window, state } = this.session;
    this.idle = true;
    if (window.network.guard.writes.some(({ outcome }) => outcome !== "stopped"))
      return "the page has written";
    if (this.open.size > 0) return "a request is still open";
    if (window.context.serviceWorkers().length > 0) return "the page has a service worker";
    const { main } = state.pages;
    const busy = await main.eachFrame((frame) => main.call(frame, "hasBackgroundWork")).catch(() => [true]);
    if (busy.includes(true)) return "the page has a shared worker or a deferred request";
    // What it sends as it closes would reach the app after a later reset, or during another command.
    window.network.sealed ||= this.unverifiable === undefined;
    return this.unverifiable;
  }

  /** Sends each request again. Gives what has changed, or nothing when the session may go on. */
  async resume(): Promise<string | undefined> {
    let change = await this.pause();
    const inTurn = pLimit(REQUESTS_AT_ONCE);
    const compare = async ({ request, answer }: LoadedResponses["loaded"][number]): Promise<void> => {
      if (change !== undefined || (await this.askAgain(request, await answer))) return;
      change ??= `${this.session.window.network.displayPath(request.url())} has changed`;
    };
    await Promise.all(this.loaded.map((each) => inTurn(compare, each)));
    change ??= this.unverifiable;
    if (change === undefined) this.idle = this.session.window.network.sealed = false;
    return change;
  }

  private note(request: Request, answer: Promise<string> | undefined): void {
    const known = answer?.catch(() => "unreadable");
    const isMocked = this.session.window.network.isReplaced({ method: request.method(), url: request.url() });
    if (this.open.delete(request) && known && !isMocked) this.loaded.push({ request, answer: known });
  }

  private watchPage(page: Page): void {
    page.on("websocket", (socket: WebSocket) => {
      const onFrame = ({ payload }: { payload: string | Buffer }): void => {
        if (RELOAD_CHANNEL.test(socket.url()) && !this.idle) return;
        if (!RELOAD_MESSAGE.test(String(payload))) this.unverifiable ??= "the page uses a WebSocket";
      };
      socket.on("framereceived", onFrame).on("framesent", onFrame);
    });
  }

  /** Whether the answer is the same. */
  private async askAgain(request: Request, answer: string): Promise<boolean> {
    const { window, state } = this.session;
    const url = request.url();
    if (!url.startsWith("http")) return false;
    const response = await requestWithCookies(window, url, {
      method: request.method(),
      headers: { ...window.network.headersFor(url), ...request.headers() },
      data: request.postDataBuffer() ?? undefined,
      maxRedirects: 0,
      timeout: defaultTimeout(state.project),
    }).catch(() => undefined);
    try {
      return answer === (response ? await describeAnswer(response) : FAILED);
    } finally {
      await response?.dispose();
    }
  }
}

async function describeAnswer(response: Response | APIResponse | null): Promise<string> {
  if (!response) return FAILED;
  const [status, { location }] = [response.status(), response.headers()];
  // The browser keeps no body of a redirect, and reads none of a picture that was not found.
  if (status >= 300) return `${status} ${location}`;
  return `${status} ${createHash("sha256")
    .update(await response.body())
    .digest("hex")}`;
}

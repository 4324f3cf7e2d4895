import type { BrowserContext, ConsoleMessage, Request, Response, WebError } from "playwright";
import { SOCKET_SEND_NOTICE } from "../../record/health.js";
import type { Network } from "../network/network.js";
import { failedSocket, loadName, loggedException, scriptErrorName } from "./error-names.js";

/** Loads that the screen is made from. A document is judged as a page, and an image where it is pictured. */
const JUDGED_LOADS = /^(script|stylesheet|font|fetch|xhr|eventsource)$/;
/** The page cancelled the request, or the manual blocked it. */
const GIVEN_UP = /ERR_(ABORTED|BLOCKED_BY_CLIENT)/;
const CONNECTION_LOST = /ERR_(CONNECTION|EMPTY_RESPONSE|CONTENT_LENGTH_MISMATCH|INCOMPLETE_CHUNKED)/;

export interface AppError {
  code: "LOAD_FAILED" | "SCRIPT_ERROR";
  /** What the lock calls it. */
  name: string;
  description: string;
  status?: number;
  /** It fails the chapter even when the lock has it. */
  fatal: boolean;
  /** It is a script or a style sheet, which is seldom optional. */
  essential?: boolean;
}

/** Collects the loads that fail and the errors that scripts throw, in every window of a session. */
export class AppMonitor {
  /** The addresses of everything that could not be loaded. */
  readonly failedUrls = new Set<string>();
  /** An action has made the page send over a WebSocket. */
  socketSends = false;
  private errors: AppError[] = [];

  constructor(
    private readonly context: BrowserContext,
    private readonly network: Network,
  ) {
    context.on("response", this.onResponse).on("requestfailed", this.onFailure);
    context.on("weberror", this.onException).on("console", this.onConsole);
  }

  stopListening(): void {
    this.context.off("response", this.onResponse).off("requestfailed", this.onFailure);
    this.context.off("weberror", this.onException).off("console", this.onConsole);
  }

  /** Those since the last `clear`. Loads come first, as they are often why a script throws. */
  pending(): AppError[] {
    return this.errors.toSorted((a, b) => a.code.localeCompare(b.code) || +b.fatal - +a.fatal);
  }

  clear(): void {
    this.errors = [];
  }

  private nameLoad(request: Request): string {
    return loadName(request.method(), this.network.displayPath(request.url()));
  }

  private noteLoad(request: Request, outcome: string, fatal: boolean, status?: number): void {
    const { network } = this;
    const address = { method: request.method().toUpperCase(), url: request.url() };
    if (!address.url.startsWith("http") && !address.url.startsWith("file:")) return;
    if (network.isReplaced(address) || network.isWrite({ ...address, body: request.postData() ?? undefined }))
      return;
    const type = request.resourceType();
    if (!JUDGED_LOADS.test(type) && !(type === "image" && fatal && network.inApp(address.url))) return;
    const description = `${address.method} ${network.displayPath(address.url)} ${outcome}`;
    const essential = /^(script|stylesheet)$/.test(type) && network.inApp(address.url);
    this.errors.push({
      code: "LOAD_FAILED",
      name: this.nameLoad(request),
      description,
      status,
      fatal,
      essential,
    });
  }

  private noteException(message: string): void {
    const name = scriptErrorName(message);
    const description = `A script of the page threw ${JSON.stringify(message.split("\n")[0])}`;
    if (name) this.errors.push({ code: "SCRIPT_ERROR", name, description, fatal: false });
  }

  private readonly onResponse = (response: Response): void => {
    const [request, status] = [response.request(), response.status()];
    if (status >= 400) {
      this.failedUrls.add(request.url());
      this.noteLoad(request, `answered ${status}`, status >= 500, status);
      return;
    }
    this.failedUrls.delete(request.url());
    // An app that renews its token after a 401 asks again.
    this.errors = this.errors.filter((each) => each.status !== 401 || each.name !== this.nameLoad(request));
  };

  private readonly onFailure = (request: Request): void => {
    const { errorText = "" } = request.failure() ?? {};
    if (!errorText.includes("ERR_ABORTED")) this.failedUrls.add(request.url());
    if (GIVEN_UP.test(errorText)) return;
    // A stream that has begun may be cut, and the page then opens it again.
    const lost = CONNECTION_LOST.test(errorText) && !request.existingResponse();
    this.noteLoad(request, `failed (${errorText})`, lost && this.network.inApp(request.url()));
  };

  private readonly onException = (event: WebError): void => {
    const { name, message } = event.error();
    this.noteException(name ? `${name}: ${message}` : message);
  };

  private readonly onConsole = (message: ConsoleMessage): void => {
    const text = message.text();
    this.socketSends ||= text === SOCKET_SEND_NOTICE;
    if (message.type() !== "error") return;
    const [exception, socket] = [loggedException(text), failedSocket(text)];
    if (exception) this.noteException(exception);
    if (!socket) return;
    const path = this.network.displayPath(socket);
    const description = `The WebSocket ${path} could not connect`;
    this.errors.push({ code: "LOAD_FAILED", name: loadName("WebSocket", path), description, fatal: false });
  };
}

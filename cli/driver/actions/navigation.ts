import { inLocale } from "../../manifest/edition.js";
import { resolveUrl } from "../../record/addresses.js";
import { disclose } from "../../secrets/disclose.js";
import { failInPdfWindow } from "../capture/pdf.js";
import { failStep, type SessionState } from "../session/context.js";
import { expandAddress } from "../session/variables.js";
import { HORIZON } from "../time/page-time.js";
import { callPageTool } from "../webmcp/page-tools.js";
import type { PageBridge } from "../window/page-bridge.js";
import { type ActionHandler, type Located, locateNothing } from "./handler.js";

export async function navigate(
  { pages, time }: SessionState,
  address: string,
  timeout: number,
): Promise<void> {
  try {
    // A first request can be slow for reasons that are not the page's, such as a server that compiles on demand.
    await pages.current.page.goto(address, { waitUntil: "commit", timeout: Math.max(timeout, 30_000) });
  } catch (thrown) {
    const reason = /net::\w+|Download is starting|Timeout \d+ms exceeded|invalid URL/.exec(
      String(thrown),
    )?.[0];
    if (!reason) throw thrown;
    if (reason.startsWith("net::ERR_CERT_")) {
      const hint = "If its certificate is self-signed, set `app.ignoreHTTPSErrors: true`.";
      failStep("HTTP_ERROR", `${address} could not be opened: ${reason}. ${hint}`);
    }
    if (reason !== "net::ERR_HTTP_RESPONSE_CODE_FAILURE")
      failStep("HTTP_ERROR", `${address} could not be opened: ${reason}.`);
    const status = pages.documentResponse(pages.current.main)?.status();
    failStep("HTTP_ERROR", `${address} answered with HTTP ${status ?? "an error"}.`);
  }
  time.startTimeout(timeout);
  time.restart(HORIZON.load);
  time.untouched = true;
}

/** Why a frame shows an error page, if it does. A form that is shown again with its mistakes is a page like any other. */
export function errorPageReason(
  { pages, health }: SessionState,
  frame: PageBridge["main"],
): string | undefined {
  const response = pages.documentResponse(frame);
  const status = response?.status() ?? 200;
  const formAgain = response?.request().method() === "POST" && (status === 400 || status === 422);
  if (response && status >= 400 && health.acceptsErrorPage(response)) return undefined;
  if (response && status >= 400 && !formAgain) return `${response.url()} answered with HTTP ${status}`;
  return frame.url().startsWith("chrome-error:") ? "The page could not be loaded" : undefined;
}

export const goto: ActionHandler<"goto"> = {
  locate: locateNothing,
  async perform(context, step) {
    const written = expandAddress(inLocale(step.url, context.edition), context.secrets);
    context.record.value = written;
    await context.time.settle();
    await context.act();
    context.session.pointer = undefined;
    await navigate(context, resolveUrl(context.home, written), context.timeout);
  },
};

export const switchTo: ActionHandler<"switchTo", Located & { bridge: PageBridge }> = {
  async locate({ pages, time, downloads }, { window }) {
    const query = async (): Promise<PageBridge | undefined> =>
      window === "main" ? pages.main : pages.popups().at(-1);
    const bridge =
      (await time.until(query, Boolean)) ?? (await pages.awaitPopup().then(() => time.until(query, Boolean)));
    // A tab that turns into a download closes, or stays without a document.
    const empty =
      !bridge || /^(about:blank|:|)$/.test(bridge.page.url()) || downloads.pdfs.has(bridge.page.url());
    if (window === "popup" && empty && downloads.pdfs.size > 0) failInPdfWindow();
    if (!bridge) failStep("WINDOW_NOT_FOUND", "No popup is open. The step before this one should open it.");
    return { bridge };
  },
  async perform({ pages, time }, _step, { bridge }) {
    pages.choose(bridge);
    await bridge.page.bringToFront();
    time.restart(0);
  },
};

export const callTool: ActionHandler<"callTool"> = {
  async locate({ time }) {
    await time.settle();
    return { targets: [] };
  },
  async perform(context, { tool, input = {} }) {
    const expand = (_key: string, value: unknown): unknown =>
      typeof value === "string" ? context.secrets.expand(value) : value;
    await context.act();
    let ended = false;
    const call = callPageTool(context.bridge.page, tool, JSON.parse(JSON.stringify(input), expand)).finally(
      () => {
        ended = true;
      },
    );
    call.catch(() => {});
    // The call reaches the page in real time, and may only then set the timers that it waits for.
    const deadline = performance.now() + context.timeout;
    do await context.time.until(async () => ended, Boolean);
    while (!ended && performance.now() < deadline);
    if (!ended) failStep("ACTION_FAILED", `The page's tool ${JSON.stringify(tool)} did not answer in time.`);
    const answer = disclose(await call, context.secrets, "data");
    context.record.label = tool;
    context.record.value = typeof answer === "string" ? answer : JSON.stringify(answer);
  },
};

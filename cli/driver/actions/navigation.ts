import { inLocale } from "../../manifest/edition.js";
import type { StepOf } from "../../manifest/schema/step.js";
import { callPageTool } from "../page-tools.js";
import { failStep, type Scene, type Turn } from "../scene.js";
import { sight } from "../sighting.js";
import { HORIZON } from "../time.js";
import type { View } from "../view.js";

/** An address of the app. A path stays under the folder of `app.url`, unless it already names that folder. */
export function addressIn(home: string, written: string): string {
  const base = new URL(home);
  if (URL.canParse(written)) return written;
  if (written === "/" || written === "") return home;
  const folder = /\.\w+$/.test(base.pathname)
    ? base.pathname.replace(/[^/]*$/, "")
    : base.pathname.replace(/\/?$/, "/");
  if (/^[#?]/.test(written) || `${written}/`.startsWith(folder)) return new URL(written, base).href;
  return new URL(`./${written.replace(/^\/+/, "")}`, new URL(folder, base)).href;
}

export async function navigate({ views, time }: Scene, address: string, timeout: number): Promise<void> {
  try {
    // A first request can be slow for reasons that are not the page's, such as a server that compiles on demand.
    await views.current.page.goto(address, { waitUntil: "commit", timeout: Math.max(timeout, 30_000) });
  } catch (thrown) {
    const reason = /net::\w+|Download is starting|Timeout \d+ms exceeded|invalid URL/.exec(
      String(thrown),
    )?.[0];
    if (!reason) throw thrown;
    if (reason !== "net::ERR_HTTP_RESPONSE_CODE_FAILURE")
      failStep("HTTP_ERROR", `${address} could not be opened: ${reason}.`);
    const status = views.responseOf(views.current.main)?.status();
    failStep("HTTP_ERROR", `${address} answered with HTTP ${status ?? "an error"}.`);
  }
  time.allow(timeout);
  time.restart(HORIZON.load);
  time.untouched = true;
}

/** Why a frame shows an error page, if it does. A form that is shown again with its mistakes is a page like any other. */
export function errorPageIn({ views }: Scene, frame: View["main"]): string | undefined {
  const response = views.responseOf(frame);
  const status = response?.status() ?? 200;
  const formAgain = response?.request().method() === "POST" && (status === 400 || status === 422);
  if (response && status >= 400 && !formAgain) return `${response.url()} answered with HTTP ${status}`;
  return frame.url().startsWith("chrome-error:") ? "The page could not be loaded" : undefined;
}

export async function goto(turn: Turn, step: StepOf<"goto">, timeout: number): Promise<void> {
  const written = turn.secrets.expand(inLocale(step.url, turn.edition));
  turn.record.value = written;
  await turn.time.settle();
  await turn.act();
  turn.scene.pointer = undefined;
  await navigate(turn, addressIn(turn.home, written), timeout);
}

export async function switchTo(turn: Turn, { window }: StepOf<"switchTo">): Promise<void> {
  const { views, time } = turn;
  const look = async (): Promise<View | undefined> =>
    window === "main" ? views.main : views.popups().at(-1);
  const view = await time.until(look, Boolean);
  if (!view) failStep("WINDOW_NOT_FOUND", "No popup is open. The step before this one should open it.");
  views.choose(view);
  await view.page.bringToFront();
  time.restart(0);
}

export async function wait({ time }: Turn, { ms = 500 }: StepOf<"wait">): Promise<void> {
  await time.pass(ms);
}

export async function callTool(
  turn: Turn,
  { tool, input = {} }: StepOf<"callTool">,
  timeout: number,
): Promise<void> {
  const expand = (_key: string, value: unknown): unknown =>
    typeof value === "string" ? turn.secrets.expand(value) : value;
  await turn.time.settle();
  await sight(turn, []);
  await turn.act();
  let ended = false;
  const call = callPageTool(turn.view.page, tool, JSON.parse(JSON.stringify(input), expand)).finally(() => {
    ended = true;
  });
  call.catch(() => {});
  // The call reaches the page in real time, and may only then set the timers that it waits for.
  const deadline = performance.now() + timeout;
  do await turn.time.until(async () => ended, Boolean);
  while (!ended && performance.now() < deadline);
  if (!ended) {
    failStep("ACTION_FAILED", `The page's tool ${JSON.stringify(tool)} did not answer in time.`);
  }
  const answer = turn.secrets.scrubData(await call);
  turn.record.label = tool;
  turn.record.value = typeof answer === "string" ? answer : JSON.stringify(answer);
}

import type { CDPSession, Frame, Page } from "playwright";
import type * as pageApi from "../../injected/api.js";
import { type LocalTarget, withRemembered } from "../../manifest/targets.js";
import { type Metrics, setViewport, stopAnimations } from "./emulation.js";

type PageApi = typeof pageApi;

/** The document was replaced, or its window closed, while we were asking it something. */
export class PageGoneError extends Error {}

/** For `catch`, where it does no harm that the page has gone. */
export function ignorePageGone(thrown: unknown): undefined {
  if (thrown instanceof PageGoneError) return undefined;
  throw thrown;
}

export interface BridgeSettings {
  script: string;
  screen: Metrics;
  timeout: number;
  byHand?: boolean;
  remembered?: ReadonlyMap<string, string>;
}

/** An element of one frame. */
export interface ElementRef {
  frame: Frame;
  id: number;
}

interface Batch {
  calls: [method: keyof PageApi, args: unknown[]][];
  answers: Promise<{ answer?: unknown }[]>;
}

const GONE =
  /context was destroyed|frame was detached|frame got detached|navigat|find (default execution )?context|was collected|closed|not attached/i;

function asGone(thrown: unknown): never {
  throw thrown instanceof Error && GONE.test(thrown.message.split("\n")[0] ?? "")
    ? new PageGoneError(thrown.message)
    : thrown;
}

/** One browser window or tab, and the way to our code inside its frames. */
export class PageBridge {
  /** When the page last answered, in real time. */
  lastAnswerAt = performance.now();
  private readonly batches = new Map<Frame, Batch>();
  private readonly owners = new WeakMap<Frame, Promise<{ id: number; scripted: boolean }>>();

  /** For a page whose session has already set its screen and stopped its animations. */
  constructor(
    readonly page: Page,
    readonly cdp: CDPSession,
    private readonly settings: BridgeSettings,
  ) {}

  static async open(page: Page, settings: BridgeSettings): Promise<PageBridge> {
    const bridge = new PageBridge(page, await page.context().newCDPSession(page), settings);
    const { scale } = settings.screen;
    const size = page.viewportSize();
    await Promise.all([
      settings.byHand || stopAnimations(bridge.cdp),
      size && scale !== 1 && bridge.resize({ ...size, scale }),
    ]);
    return bridge;
  }

  /** A target as the page takes it. Everywhere else it keeps its `${var:NAME}`, so no message or lock holds the value. */
  fillIn(target: LocalTarget): LocalTarget {
    const { remembered } = this.settings;
    return remembered ? withRemembered(target, remembered) : target;
  }

  get main(): Frame {
    return this.page.mainFrame();
  }

  /** Parents before their children. A lazy frame that has not begun to load has no document to ask. */
  frames(): Frame[] {
    return this.page
      .frames()
      .filter((frame) => frame === this.main || (frame.url() !== "" && !frame.isDetached()));
  }

  /** Calls that are made without waiting between them travel together, since the trip costs more than most calls. */
  async call<Method extends keyof PageApi>(
    frame: Frame,
    method: Method,
    ...args: Parameters<PageApi[Method]>
  ): Promise<Awaited<ReturnType<PageApi[Method]>>> {
    const batch = this.batches.get(frame) ?? this.beginBatch(frame);
    const place = batch.calls.push([
      method,
      args.slice(0, args.findLastIndex((arg) => arg !== undefined) + 1),
    ]);
    return (await batch.answers)[place - 1]?.answer as Awaited<ReturnType<PageApi[Method]>>;
  }

  private beginBatch(frame: Frame): Batch {
    const calls: Batch["calls"] = [];
    const answers = new Promise((resolve) => process.nextTick(resolve)).then(() => {
      this.batches.delete(frame);
      return this.ask(frame, JSON.stringify(calls));
    });
    this.batches.set(frame, { calls, answers });
    return { calls, answers };
  }

  private async ask(frame: Frame, request: string): Batch["answers"] {
    const expression = `globalThis[Symbol.for("manualwright")]?.answer(${JSON.stringify(request)})`;
    let reply = await this.evaluate(frame, expression);
    if (reply === undefined) {
      await this.evaluate(frame, this.settings.script);
      reply = await this.evaluate(frame, expression);
    }
    if (reply === undefined) throw new PageGoneError();
    this.lastAnswerAt = performance.now();
    return JSON.parse(reply);
  }

  /** The protocol reaches the main frame at a fraction of the cost of Playwright's `evaluate`. */
  private async evaluate(frame: Frame, expression: string): Promise<string | undefined> {
    if (frame !== this.main) return frame.evaluate<string | undefined>(expression).catch(asGone);
    const { result, exceptionDetails } = await this.cdp
      .send("Runtime.evaluate", { expression, awaitPromise: true })
      .catch(asGone);
    if (exceptionDetails) throw new Error(`In the page: ${exceptionDetails.exception?.description}`);
    return result.value;
  }

  /** Asks every frame. A child frame that goes away meanwhile is left out. */
  async eachFrame<Answer>(ask: (frame: Frame) => Promise<Answer>): Promise<Answer[]> {
    const answers = this.frames().map((frame) =>
      ask(frame).then(
        (answer) => [answer],
        (thrown: unknown) =>
          thrown instanceof PageGoneError && frame.isDetached() && frame !== this.main
            ? []
            : Promise.reject(thrown),
      ),
    );
    return (await Promise.all(answers)).flat();
  }

  /** The `<iframe>` that holds a frame. No timer or promise callback runs in one that is not `scripted`. */
  async frameOwner(frame: Frame): Promise<(ElementRef & { scripted: boolean }) | undefined> {
    const parent = frame.parentFrame();
    if (!parent) return undefined;
    const owner = this.owners.get(frame) ?? this.findOwner(frame, parent);
    this.owners.set(frame, owner);
    return { frame: parent, ...(await owner) };
  }

  private async findOwner(frame: Frame, parent: Frame): Promise<{ id: number; scripted: boolean }> {
    await this.call(parent, "windowSize");
    const element = await frame.frameElement().catch(asGone);
    const facts = element.evaluate((owner: Element) => ({
      id: Reflect.get(globalThis, Symbol.for("manualwright")).elementToId(owner),
      scripted: owner.getAttribute("sandbox")?.includes("allow-scripts") ?? true,
    }));
    return facts.catch(asGone);
  }

  resize(size: Metrics): Promise<void> {
    return setViewport(this.cdp, size, this.settings.screen);
  }
}

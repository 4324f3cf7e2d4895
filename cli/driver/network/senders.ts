import { setTimeout as sleep } from "node:timers/promises";
import type { CDPSession, Page } from "playwright";

/** The page, frame or worker that sent a request. */
export interface Sender {
  contextId?: string;
  /** For a frame, the target id of its page. */
  pageId?: string;
  /** Absent for a frame that shares its page's process. */
  target?: { targetId: string; type: string; url: string; openerId?: string };
}

interface FrameTree {
  frame: { id: string };
  childFrames?: FrameTree[];
}

/** How long `Page.frameAttached` may lag behind the frame's first request: they come on different CDP sessions. */
const FRAME_EVENT_TIMEOUT = 2000;

/** Finds the browser context that sent a request. The browser gives only the id of a frame or worker. */
export class Senders {
  private readonly known = new Map<string, Sender | undefined>();

  constructor(private readonly browser: Promise<CDPSession>) {}

  /** Follows a page's frames, which the browser cannot be asked about. Gives the id of the page's context. */
  async follow(session: CDPSession): Promise<string | undefined> {
    const { targetInfo } = await session.send("Target.getTargetInfo");
    const sender = { contextId: targetInfo.browserContextId, pageId: targetInfo.targetId };
    const learn = ({ frame, childFrames = [] }: FrameTree): void => {
      if (frame.id !== targetInfo.targetId) this.known.set(frame.id, sender);
      childFrames.forEach(learn);
    };
    session.on("Page.frameAttached", ({ frameId }) => this.known.set(frameId, sender));
    const [, { frameTree }] = await Promise.all([
      session.send("Page.enable"),
      session.send("Page.getFrameTree"),
    ]);
    learn(frameTree);
    return sender.contextId;
  }

  /** A popup may close before it can be followed. */
  async followPage(page: Page): Promise<void> {
    await page
      .context()
      .newCDPSession(page)
      .then((session) => this.follow(session))
      .catch(() => {});
  }

  async find(id: string): Promise<Sender | undefined> {
    const deadline = Date.now() + FRAME_EVENT_TIMEOUT;
    if (!this.known.has(id)) await this.ask(id);
    while (!this.known.has(id) && Date.now() < deadline) await sleep(5);
    // Only the first request of a sender that stays unknown is kept waiting.
    if (!this.known.has(id)) this.known.set(id, undefined);
    return this.known.get(id);
  }

  private async ask(targetId: string): Promise<void> {
    const found = await (await this.browser)
      .send("Target.getTargetInfo", { targetId })
      .catch(() => undefined);
    if (!found) return;
    const { browserContextId: contextId, parentFrameId = "" } = found.targetInfo;
    const pageId = this.known.get(parentFrameId)?.pageId ?? (parentFrameId || undefined);
    this.known.set(targetId, { contextId, pageId, target: found.targetInfo });
  }
}

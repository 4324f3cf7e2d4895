import type { ElementInfo } from "../../record/record.js";
import { disclose } from "../../secrets/disclose.js";
import { ELEMENT } from "../../secrets/shapes.js";
import type { SessionState } from "../session/context.js";
import { ignorePageGone } from "../window/page-bridge.js";
import { measure } from "./locate.js";

/** Waits for a person to click an element. Nothing when they close the window instead. */
export async function pickElement(
  { pages, inspector, secrets }: SessionState,
  ready: () => void,
): Promise<ElementInfo | undefined> {
  while (!pages.main.page.isClosed()) {
    const bridge = pages.current;
    const picks = bridge.frames().map(async (frame) => ({ frame, id: await bridge.call(frame, "pick") }));
    // By the answer to a later call the page is listening. In the same batch, that would wait for the click.
    setImmediate(() => bridge.call(bridge.main, "windowSize").then(ready, () => {}));
    const ref = await Promise.race(picks).catch(ignorePageGone);
    if (ref)
      return disclose(await inspector.describe(bridge, await measure(bridge, [ref])), secrets, ELEMENT)[0];
  }
  return undefined;
}

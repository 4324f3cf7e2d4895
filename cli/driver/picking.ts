import type { Seen } from "../record/record.js";
import { measure } from "./locating.js";
import type { Scene } from "./scene.js";
import { Gone } from "./view.js";

/** Waits for a person to click an element. Nothing when they close the window instead. */
export async function pickElement(
  { views, eyes, secrets }: Scene,
  ready: () => void,
): Promise<Seen | undefined> {
  while (!views.main.page.isClosed()) {
    const view = views.current;
    const picks = view.frames().map(async (frame) => ({ frame, id: await view.call(frame, "pick") }));
    // By the answer to a later call the page is listening. In the same batch, that would wait for the click.
    setImmediate(() => view.call(view.main, "windowSize").then(ready, () => {}));
    const ref = await Promise.race(picks).catch((thrown: unknown) =>
      thrown instanceof Gone ? undefined : Promise.reject(thrown),
    );
    if (ref) return secrets.scrub(await eyes.describe(view, await measure(view, [ref])))[0];
  }
  return undefined;
}

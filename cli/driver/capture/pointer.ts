import type { LocalTarget } from "../../manifest/targets.js";
import type { StepContext } from "../session/context.js";
import { findClickPoint, locate, measure, reachableMatches } from "../targets/locate.js";
import { PageGoneError } from "../window/page-bridge.js";

/**
 * Takes the pointer off the page, so that no hover is left over from an earlier step. It stays where a
 * `hover` put it, and comes back when something that the chapter needs shows only under it.
 */
export async function parkPointer(context: StepContext, targets: LocalTarget[]): Promise<void> {
  const { pointer } = context.session;
  const { bridge, time } = context;
  if (!pointer || pointer.fromHover || pointer.bridge !== bridge) return;
  const { mouse } = bridge.page;
  const { frame } = pointer.on;
  const showing = async (): Promise<boolean[]> =>
    (await locate(bridge, targets)).map(
      (found, index) => reachableMatches(found, targets[index] ?? {}).length > 0,
    );
  const clickedShows = async (): Promise<boolean> =>
    (await measure(bridge, [pointer.on]))[0]?.state === "visible";
  try {
    const [before, clicked, opened] = await Promise.all([
      showing(),
      clickedShows(),
      bridge.call(frame, "openedSomething"),
    ]);
    if (opened) await bridge.call(frame, "mute", ["leave"]);
    await mouse.move(-1, -1);
    const [, stays] = await Promise.all([bridge.call(frame, "mute", []), !clicked || clickedShows()]);
    let needed = !stays;
    if (!needed) {
      time.unsettle();
      await time.settle(targets);
      needed = before.includes(true) && (await showing()).some((shows, index) => before[index] && !shows);
    }
    context.session.pointer = needed ? { ...pointer, fromHover: true } : undefined;
    if (!needed) return;
    await mouse.move(pointer.point.x, pointer.point.y);
    time.unsettle();
  } catch (thrown) {
    // The click has led to another document, which the pointer hovers in the same way.
    if (!(thrown instanceof PageGoneError)) throw thrown;
    await mouse.move(-1, -1);
    context.session.pointer = undefined;
  }
}

/** Follows a hovered element that scrolling or a taller window has moved. */
export async function keepHover({ session: state, bridge, time }: StepContext): Promise<void> {
  const { pointer } = state;
  const hitTest = pointer?.bridge === bridge && (await findClickPoint(bridge, pointer.on, false));
  if (!pointer || !hitTest || !("point" in hitTest)) return;
  await bridge.page.mouse.move(hitTest.point.x, hitTest.point.y);
  await time.tick(0);
}

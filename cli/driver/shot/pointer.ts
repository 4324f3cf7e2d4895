import type { LocalTarget } from "../../manifest/targets.js";
import { aimAt, counted, locate, measure } from "../locating.js";
import type { Turn } from "../scene.js";
import { Gone } from "../view.js";

/**
 * Takes the pointer off the page, so that no hover is left over from an earlier step. It stays where a
 * `hover` put it, and comes back when something that the chapter needs shows only under it.
 */
export async function parkPointer(turn: Turn, targets: LocalTarget[]): Promise<void> {
  const { pointer } = turn.scene;
  const { view, time } = turn;
  if (!pointer || pointer.asked || pointer.view !== view) return;
  const { mouse } = view.page;
  const { frame } = pointer.on;
  const showing = async (): Promise<boolean[]> =>
    (await locate(view, targets)).map((found, index) => counted(found, targets[index] ?? {}).length > 0);
  const clickedShows = async (): Promise<boolean> => (await measure(view, [pointer.on]))[0]?.state === "seen";
  try {
    const [before, clicked, opened] = await Promise.all([
      showing(),
      clickedShows(),
      view.call(frame, "openedSomething"),
    ]);
    if (opened) await view.call(frame, "mute", ["leave"]);
    await mouse.move(-1, -1);
    const [, stays] = await Promise.all([view.call(frame, "mute", []), !clicked || clickedShows()]);
    let needed = !stays;
    if (!needed) {
      time.unsettle();
      await time.settle(targets);
      needed = before.includes(true) && (await showing()).some((shows, index) => before[index] && !shows);
    }
    turn.scene.pointer = needed ? { ...pointer, asked: true } : undefined;
    if (!needed) return;
    await mouse.move(pointer.point.x, pointer.point.y);
    time.unsettle();
  } catch (thrown) {
    // The click has led to another document, which the pointer hovers in the same way.
    if (!(thrown instanceof Gone)) throw thrown;
    await mouse.move(-1, -1);
    turn.scene.pointer = undefined;
  }
}

/** Follows a hovered element that scrolling or a taller window has moved. */
export async function keepHover({ scene, view, time }: Turn): Promise<void> {
  const { pointer } = scene;
  const aim = pointer?.view === view && (await aimAt(view, pointer.on, false));
  if (!pointer || !aim || !("point" in aim)) return;
  await view.page.mouse.move(aim.point.x, aim.point.y);
  await time.tick(0);
}

import type { StepContext } from "../session/context.js";
import type { ActionHandler, Located } from "./handler.js";

/** Draws the `title` of what a `hover` points at for the length of one picture, so that it covers no later target. */
export function withTooltip<Found extends Located>(
  handler: ActionHandler<"screenshot", Found>,
): ActionHandler<"screenshot", Found> {
  return {
    ...handler,
    async perform(context, step, found, attempt) {
      const hide = await drawTooltip(context);
      try {
        await handler.perform?.(context, step, found, attempt);
      } finally {
        await hide?.();
      }
    },
  };
}

async function drawTooltip({
  session,
  bridge,
  time,
}: StepContext): Promise<(() => Promise<void>) | undefined> {
  const { pointer } = session;
  if (!pointer?.titled || pointer.bridge !== bridge || !pointer.fromHover) return undefined;
  const { frame, id } = pointer.on;
  if (frame.isDetached() || !(await bridge.call(frame, "showTooltip", id))) return undefined;
  await time.tick(0);
  return async () => {
    // A page that has gone has taken the tooltip with it.
    await bridge.call(frame, "hideTooltip").catch(() => {});
    time.unsettle();
  };
}

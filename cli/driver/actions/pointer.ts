import type { Point } from "../../record/boxes.js";
import type { StepContext } from "../session/context.js";
import { findMatches, type Match } from "../targets/locate.js";
import { checkSelectors, ownTarget, resolveClickable } from "../targets/resolve.js";
import type { ActionHandler, Located } from "./handler.js";

export type Clickable = Match & { point: Point };

export interface LocatedClickable extends Located {
  element: Clickable;
}

/** Waits until the pointer can reach the step's own target. */
export async function locateClickable(
  context: StepContext,
  { at }: { action: string; at?: Point },
  enabled = true,
): Promise<LocatedClickable> {
  const own = ownTarget(context);
  const element = await resolveClickable(context, own, { at, enabled });
  return { targets: [{ ...own, found: element }], element };
}

/** Without a `button`, a touch screen is tapped. */
export async function clickOn(
  context: StepContext,
  element: Clickable,
  button?: "left" | "right",
): Promise<void> {
  const { bridge } = context;
  const { point } = element;
  await Promise.all([context.act(element), bridge.call(element.frame, "beforeClick", element.id)]);
  const { mouse, touchscreen } = bridge.page;
  const taps = context.edition.touch && button === undefined;
  context.session.pointer = taps ? undefined : { bridge, on: element, point, fromHover: false };
  const sent = taps ? touchscreen.tap(point.x, point.y) : mouse.click(point.x, point.y, { button });
  // A click may close its own window before the browser has confirmed it.
  await sent.catch((thrown: unknown) => {
    if (bridge === context.pages.main || !bridge.page.isClosed()) throw thrown;
  });
}

async function withKeysHeld(
  { bridge }: StepContext,
  keys: string[] = [],
  work: () => Promise<void>,
): Promise<void> {
  const { page } = bridge;
  for (const key of keys) await page.keyboard.down(key);
  try {
    await work();
  } finally {
    for (const key of keys.toReversed()) if (!page.isClosed()) await page.keyboard.up(key);
  }
}

export const click: ActionHandler<"click", LocatedClickable> = {
  locate: locateClickable,
  perform: (context, { modifiers }, { element }) =>
    withKeysHeld(context, modifiers, () => clickOn(context, element, modifiers && "left")),
  keepsSelectOpen: true,
};

export const rightclick: ActionHandler<"rightclick", LocatedClickable> = {
  locate: locateClickable,
  perform: (context, { modifiers }, { element }) =>
    withKeysHeld(context, modifiers, () => clickOn(context, element, "right")),
  keepsSelectOpen: true,
};

export const dblclick: ActionHandler<"dblclick", LocatedClickable> = {
  locate: locateClickable,
  perform: (context, { modifiers }, { element }) =>
    withKeysHeld(context, modifiers, async () => {
      await clickOn(context, element, "left");
      // Apps that detect a double click themselves need time to pass between its two clicks.
      await context.time.tick(50);
      await context.bridge.page.mouse.down({ clickCount: 2 });
      await context.bridge.page.mouse.up({ clickCount: 2 });
    }),
  keepsSelectOpen: true,
};

export const hover: ActionHandler<"hover", LocatedClickable> = {
  locate: (context, step) => locateClickable(context, step, false),
  async perform(context, _step, { element }) {
    const { point } = element;
    await context.act(element);
    await context.bridge.page.mouse.move(point.x, point.y);
    context.session.pointer = { bridge: context.bridge, on: element, point, fromHover: true };
  },
  // By now the app has had time to show a tooltip of its own in place of the browser's.
  async verify({ bridge, session }, _step, { element }) {
    const title = await bridge.call(element.frame, "titleAt", element.id);
    if (session.pointer) session.pointer.titled = title !== undefined;
    return undefined;
  },
  keepsSelectOpen: true,
};

export const dismiss: ActionHandler<"dismiss", Partial<LocatedClickable>> = {
  async locate(context, step) {
    const own = ownTarget(context);
    await checkSelectors(context, [own]);
    await context.time.settle([own.target]);
    return (await findMatches(context.bridge, own.target)).length > 0 ? locateClickable(context, step) : {};
  },
  async perform(context, _step, { element }) {
    if (element) await clickOn(context, element);
    else context.record.skipped = true;
  },
};

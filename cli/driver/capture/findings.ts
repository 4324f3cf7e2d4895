import type { Contents } from "../../injected/capture/contents.js";
import { area, intersection } from "../../record/boxes.js";
import type { Box } from "../../report/problem.js";
import { writeTarget } from "../../report/text.js";
import { errorPageReason } from "../actions/navigation.js";
import { failStep, type SessionState, type StepContext } from "../session/context.js";
import { measure, toWindowBoxes } from "../targets/locate.js";
import { reportBrowserWords } from "./browser-words.js";
import { checkPictureContents } from "./picture-faults.js";

/** What each frame shows of `crop`, with boxes in the window's coordinates. */
export async function readContents(context: StepContext, crop: Box): Promise<Contents[]> {
  const { bridge } = context;
  const failed = [...context.health.monitor.failedUrls];
  const all = await bridge.eachFrame(async (frame): Promise<Contents[]> => {
    const owner = await bridge.frameOwner(frame);
    if (!owner) return [await bridge.call(frame, "contents", crop, failed)];
    const [outer] = await measure(bridge, [owner]);
    if (outer?.state !== "visible" || area(intersection(outer.shown, crop)) === 0) return [];
    const fault = errorPageReason(context, frame);
    if (fault)
      failStep(
        "HTTP_ERROR",
        `A frame in the picture shows an error page: ${fault}. Mock it, or \`hide\` the frame.`,
      );
    const inner = await bridge.call(frame, "contents", { x: 0, y: 0, width: 1e6, height: 1e6 }, failed);
    return [{ ...inner, lines: await toWindowBoxes(bridge, frame, inner.lines) }];
  });
  return all.flat();
}

/** Fails for what is broken in a picture, and warns of what a picture shows that its author may not have meant. */
export function reportContents(context: StepContext, contents: Contents[]): void {
  checkPictureContents(context, contents);
  reportBrowserWords(context, contents);
}

/** The sessions in which a picture has timed out waiting for the page to stop changing. */
const unsteadySessions = new WeakSet<SessionState>();

/**
 * Real time to wait for changes that come from a socket or a worker. None under a real clock, where a toast would
 * disappear meanwhile.
 */
export function maxWaitForStability({ session, planned, project, time, timeout }: StepContext): number {
  const endless = unsteadySessions.has(session) || planned.step.allow?.includes("PICTURE_UNSTEADY");
  return time.live && !endless && project.manual.clock !== "real" ? timeout : 0;
}

export async function reportUnsteady(context: StepContext, region: Box): Promise<void> {
  const { bridge, session, planned } = context;
  unsteadySessions.add(session);
  if (planned.step.allow?.includes("PICTURE_UNSTEADY")) return;
  const id = await bridge.call(bridge.main, "elementIn", region);
  const found = id === undefined ? [] : await measure(bridge, [{ frame: bridge.main, id }]);
  const [element] = await context.inspector.describe(bridge, found);
  const name = element ? writeTarget(element.target) : "A part of the page";
  context.warn(
    "PICTURE_UNSTEADY",
    `${name} does not hold still, so this picture will differ from run to run. Add it to \`hide\` or \`redact\`.`,
  );
}

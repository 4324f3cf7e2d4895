import { area, fractionInside, intersection, roundBox } from "../../record/boxes.js";
import type { StepFrame } from "../../record/record.js";
import type { Box } from "../../report/problem.js";
import { notePicturedText } from "../redaction/pictured.js";
import type { Rule } from "../redaction/redactor.js";
import { currentRoute, failStep, type StepContext } from "../session/context.js";
import type { InputPlace } from "../session/observer.js";
import { type Match, toWindowBoxes } from "../targets/locate.js";
import { capture, withMasks } from "./capture.js";
import { readContents } from "./findings.js";
import { cropAround } from "./frame-crop.js";
import { checkDrawn } from "./picture-faults.js";
import { rememberedBoxes } from "./remembered.js";

const ATTEMPTS = 4;

export interface FrameRequest extends InputPlace, Pick<StepFrame, "moment" | "goal"> {
  rules: Rule[];
}

/** The window as it is, with its secrets taken out. It sends no input, and lets no page time pass. */
export async function takeFrame(context: StepContext, request: FrameRequest): Promise<StepFrame> {
  const { bridge } = context;
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const work = (found: Match[][], covered: number) => captureWindow(context, request, found, covered);
    const { result, masked } = await withMasks(context, bridge, request.rules, work, { midTask: true });
    if (!masked) continue;
    const { frame, contents } = result;
    checkDrawn(context, contents);
    // The text of each picture is kept by its step, and a step may have several frames.
    const own = { ...context, planned: { ...context.planned } };
    const [noted, varying] = await Promise.all([
      notePicturedText(own, contents, []),
      rememberedBoxes(context),
    ]);
    return { ...frame, ...noted, varying };
  }
  return failStep(
    "SECRET_VISIBLE",
    "The page kept changing under its redactions, so the picture of this step could not be verified. In manual.yaml, `hide` or `redact` the part that changes.",
  );
}

async function captureWindow(
  context: StepContext,
  { moment, rules, element, point, ...boxes }: FrameRequest,
  found: Match[][],
  covered: number,
) {
  const { bridge } = context;
  const size = await bridge.call(bridge.main, "windowSize");
  const { width, height } = size;
  const window = { x: 0, y: 0, width, height };
  const [png, contents, testIds, inner] = await Promise.all([
    capture(bridge, size),
    readContents(context, window),
    bridge.eachFrame((frame) => bridge.call(frame, "shownTestIds")),
    element && bridge.call(element.frame, "popupAround", element.id),
  ]);
  const [popup] = element && inner ? await toWindowBoxes(bridge, element.frame, [inner]) : [];
  const hidden = rules
    .flatMap(({ style }, index) => (style === "hide" && found[index]) || [])
    .filter((match) => match.state !== "hidden" && area(match.box) < area(window) / 2);
  // A ring around nothing would mislead.
  const visiblePart = (whole?: Box): Box | undefined => {
    const part = whole && roundBox(intersection(whole, window));
    const isHidden = part && hidden.some((match) => fractionInside(part, match.box) > 0.98);
    return part && area(part) > 4 && !isHidden ? part : undefined;
  };
  const [box, goal] = [visiblePart(boxes.box), visiblePart(boxes.goal)];
  const subjects = box ? [box, ...(goal ? [goal] : [])] : [];
  const frame: StepFrame = {
    moment,
    png,
    width,
    height,
    scale: png.readUInt32BE(16) / width,
    box,
    goal,
    point: box && point,
    crop: cropAround({ window, subjects, popup, lines: contents.flatMap(({ lines }) => lines) }),
    route: currentRoute(bridge),
    testIds: testIds.flat(),
    covered: covered || undefined,
  };
  return { frame, contents };
}

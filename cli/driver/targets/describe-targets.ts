import { definitionFor, isKind } from "../../manifest/actions/index.js";
import { inLocale } from "../../manifest/edition.js";
import { localTarget, namedBy, referredBy } from "../../manifest/targets.js";
import type { ControlDescription, Icon } from "../../record/description.js";
import type { Box } from "../../report/problem.js";
import { REDACTED } from "../../secrets/spans.js";
import { capture, withMasks } from "../capture/capture.js";
import type { StepContext } from "../session/context.js";
import type { ElementRef } from "../window/page-bridge.js";
import { byFrame, locate, reachableMatches, toWindowBoxes } from "./locate.js";

/** A name may be a part of an element's text, so the page must know what a later picture redacts too. */
export async function shareRedactedElements({
  project,
  planned,
  edition,
  bridge,
}: StepContext): Promise<void> {
  const { manual, chapters } = project;
  const plan = chapters.find((chapter) => chapter.plan.includes(planned))?.plan ?? [planned];
  const pictures = plan.flatMap(({ step }) => (isKind(step, "capture") ? step : []));
  const redact = [manual, ...pictures].flatMap((holder) => holder.redact ?? []);
  const hide = [manual, ...pictures].flatMap((holder) => holder.hide ?? []);
  if (redact.length + hide.length === 0) return;
  const hiddenNow = isKind(planned.step, "capture")
    ? [...(manual.hide ?? []), ...(planned.step.hide ?? [])]
    : [];
  const rules = [
    ...redact.flatMap((rule) => {
      const target = namedBy(rule);
      return target ? { target, standIn: inLocale(rule.replace, edition) ?? REDACTED } : [];
    }),
    ...hiddenNow.map((reference) => ({ target: referredBy(reference), standIn: "" })),
  ];
  const matches = await locate(
    bridge,
    rules.map(({ target }) => localTarget(target, edition)),
  );
  const elements = rules.flatMap(({ target: { nth }, standIn }, index) => {
    const all = matches[index] ?? [];
    return (nth ? reachableMatches(all, { nth }) : all).map(({ frame, id }) => ({ frame, id, standIn }));
  });
  await bridge.eachFrame((frame) =>
    bridge.call(
      frame,
      "setRedactedElements",
      elements.filter((each) => each.frame === frame).map(({ id, standIn }) => ({ id, standIn })),
    ),
  );
}

/** The page offers a box only when there is no text, photograph or redacted element in it. */
async function captureIcon(
  context: StepContext,
  { frame }: ElementRef,
  inFrame: Box,
): Promise<Icon | undefined> {
  const { bridge, redactor } = context;
  const [[box], size, { default: sharp }] = await Promise.all([
    toWindowBoxes(bridge, frame, [inFrame]),
    bridge.call(bridge.main, "windowSize"),
    import("sharp"),
  ]);
  if (!box || box.x < 0 || box.y < 0 || box.x + box.width > size.width || box.y + box.height > size.height)
    return undefined;
  const { result: window, masked } = await withMasks(context, bridge, redactor.all(), () =>
    capture(bridge, size),
  );
  if (!masked) return undefined;
  const scale = window.readUInt32BE(16) / size.width;
  const [left, top, width, height] = [box.x, box.y, box.width, box.height].map((css) =>
    Math.floor(css * scale),
  ) as [number, number, number, number];
  const png = await sharp(window).extract({ left, top, width, height }).removeAlpha().png().toBuffer();
  const { channels } = await sharp(png).stats();
  const isBlank = channels.every(({ min, max }) => max - min < 16);
  return isBlank ? undefined : { png, width: width / scale, height: height / scale };
}

/** Elements as a reader sees them. Those of a step with a sentence also get their places and icons. */
export async function describeTargets(
  context: StepContext,
  refs: ElementRef[],
): Promise<ControlDescription[]> {
  const { step } = context.planned;
  const { sentence, entersValue } = definitionFor(step);
  const options = { locating: sentence !== undefined, chooses: entersValue === "chosen" };
  const described = await byFrame(refs, (frame, ids) =>
    context.bridge.call(frame, "describeControls", ids, options),
  );
  const descriptions: ControlDescription[] = [];
  for (const [index, { iconBox, ...description }] of described.entries()) {
    const ref = refs[index];
    const icon = context.pictures && ref && iconBox ? await captureIcon(context, ref, iconBox) : undefined;
    descriptions.push({ ...description, icon });
  }
  return descriptions;
}

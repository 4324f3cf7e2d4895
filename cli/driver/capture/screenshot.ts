import { setTimeout as sleep } from "node:timers/promises";
import type { Contents } from "../../injected/capture/contents.js";
import type { StepOf } from "../../manifest/schema/step.js";
import { namedBy, referredBy } from "../../manifest/targets.js";
import { fractionInside, roundBox } from "../../record/boxes.js";
import type { Screen, Shot } from "../../record/record.js";
import type { Box } from "../../report/problem.js";
import type { ActionHandler, Located } from "../actions/handler.js";
import { notePicturedText, readRevealed } from "../redaction/pictured.js";
import type { Rule } from "../redaction/redactor.js";
import { requireMatches } from "../redaction/required-matches.js";
import { currentRoute, failStep, type StepContext } from "../session/context.js";
import { toControl } from "../targets/inspector.js";
import { type Match, measure } from "../targets/locate.js";
import { recordTargets } from "../targets/record-targets.js";
import { checkSelectors, isInView, resolveAll, type StepTarget, stepTarget } from "../targets/resolve.js";
import { capture, firstDifference, withMasks } from "./capture.js";
import { type Composition, compose, type Subjects } from "./crop.js";
import { maxWaitForStability, readContents, reportContents, reportUnsteady } from "./findings.js";
import { bringIntoView, inTallWindow } from "./framing.js";
import { refuseEmbeddedPdf } from "./pdf.js";
import { parkPointer } from "./pointer.js";
import { rememberedBoxes } from "./remembered.js";
import { inWideWindow } from "./widening.js";

const ATTEMPTS = 4;

interface Capture extends Composition {
  png?: Buffer;
  contents: Contents[];
  matched: Match[][];
  /** How many secrets were taken out. */
  covered: number;
  screen: Screen;
}

interface LocatedShot extends Located {
  subjects: Subjects;
  /** The step's own `redact` and `hide`. */
  own: Rule[];
  /** Those, and the manual's. */
  rules: Rule[];
}

export const screenshot: ActionHandler<"screenshot", LocatedShot> = {
  async locate(context, step) {
    const own = context.redactor.addRules(step);
    const rules = [...own, ...context.redactor.manualRules];
    await checkSelectors(
      context,
      rules.flatMap(({ slot, target }) => (target ? { slot, target } : [])),
    );
    return { own, rules, subjects: await findSubjects(context, step, own) };
  },
  perform(context, step, located) {
    const clipped = located.subjects.clips.map(({ found }) => found);
    return inWideWindow(context, clipped, () => takePicture(context, step, located));
  },
  watches: ({ annotate = [], clip = [] }) => [
    ...annotate.flatMap((annotation) => namedBy(annotation) ?? []),
    ...("width" in clip ? [] : [clip].flat().map(referredBy)),
  ],
};

async function takePicture(
  context: StepContext,
  step: StepOf<"screenshot">,
  { subjects, own, rules }: LocatedShot,
): Promise<void> {
  const { marks, clips, rectangle } = subjects;
  const refs = [...clips, ...marks].map(({ found }) => found);
  const captureInPlace = async (): Promise<void> => {
    await requireMatches(context, own);
    const revealed = await readRevealed(context, step);
    const taken = await captureStable(context, subjects, rules, revealed);
    context.record.shot = {
      ...(await toShot(context, subjects, rules, taken)),
      ...(await notePicturedText(context, taken.contents, revealed)),
    };
  };
  const scrollAndCapture = (): Promise<void> => bringIntoView(context, refs).then(captureInPlace);
  const { bridge } = context;
  const size = rectangle && (await bridge.call(bridge.main, "windowSize"));
  if (step.fullPage || (rectangle && size && rectangle.y + rectangle.height > size.height)) {
    return inTallWindow(context, undefined, scrollAndCapture);
  }
  const clipRefs = clips.map(({ found }) => found);
  const [places, long] = await Promise.all([measure(bridge, refs), holdsLongPane(context, clipRefs)]);
  if (places.every(isInView) && !long) return captureInPlace();
  const whole =
    clips.length === 0 ||
    ((await bringIntoView(context, clipRefs)) && !(await holdsLongPane(context, clipRefs)));
  return whole ? scrollAndCapture() : inTallWindow(context, clipRefs, scrollAndCapture);
}

async function holdsLongPane({ bridge }: StepContext, refs: Match[]): Promise<boolean> {
  const ids = refs.filter(({ frame }) => frame === bridge.main).map(({ id }) => id);
  return ids.length > 0 && bridge.call(bridge.main, "holdsMainPane", ids);
}

async function findSubjects(
  context: StepContext,
  { annotate = [], clip }: StepOf<"screenshot">,
  own: Rule[],
): Promise<Subjects> {
  const rectangle = clip && "width" in clip ? clip : undefined;
  const references = !clip || "width" in clip ? [] : [clip].flat();
  const clips = references.map((each, index) =>
    stepTarget(context, referredBy(each), Array.isArray(clip) ? ["clip", index] : ["clip"]),
  );
  const marks = annotate.map((each, index) => stepTarget(context, namedBy(each) ?? {}, ["annotate", index]));
  const all: StepTarget[] = [...clips, ...marks];
  await checkSelectors(context, all);
  await parkPointer(
    context,
    [...all, ...own].flatMap(({ target }) => target ?? []),
  );
  const { bridge, time } = context;
  const blank = (): Promise<boolean> => context.bridge.call(context.bridge.main, "isBlank");
  if (
    all.length === 0 &&
    (await time.until(
      blank,
      (is) => !is,
      all.map(({ target }) => target),
    ))
  ) {
    failStep(
      "PAGE_BLANK",
      `${bridge.page.url()} shows nothing. The app may have failed to start: look at it with --headed.`,
    );
  }
  const found = await resolveAll(context, all);
  const named = all.map((each, index) => ({ ...each, found: found[index] as Match }));
  return {
    rectangle,
    clips: named
      .slice(0, clips.length)
      .map((each, index) => ({ ...each, padding: references[index]?.padding })),
    marks: named.slice(clips.length),
  };
}

/** Captures until the page has held still and kept its redactions for the length of one capture. */
async function captureStable(
  context: StepContext,
  subjects: Subjects,
  rules: Rule[],
  revealed: string[],
): Promise<Capture> {
  const restBy = performance.now() + maxWaitForStability(context);
  for (let attempt = 1; ; attempt++) {
    const screen = await context.inspector.screen(context.bridge);
    const { result, changed, masked } = await withMasks(
      context,
      context.bridge,
      rules,
      (matched, covered) => captureOnce(context, subjects, { matched, covered, screen }),
      { revealed },
    );
    const last = attempt >= ATTEMPTS && !(result.unsteady && performance.now() < restBy);
    if (masked && !result.moved && (!(changed || result.unsteady) || last)) {
      if (result.unsteady) await reportUnsteady(context, result.unsteady);
      return result;
    }
    if (masked && !result.moved && !result.unsteady && result.compared) return result;
    if (last && !masked)
      failStep(
        "SECRET_VISIBLE",
        "The page kept changing under its redactions, so they could not be verified. `hide` or `redact` the part that changes.",
      );
    if (last)
      failStep(
        "PICTURE_UNSTEADY",
        "An annotated element keeps moving, so its ring could be in the wrong place. Wait for it with `waitFor`, or `hide` what pushes it.",
      );
    await context.time.tick(0);
  }
}

async function captureOnce(
  context: StepContext,
  subjects: Subjects,
  { matched, covered, screen }: Pick<Capture, "matched" | "covered" | "screen">,
): Promise<Capture & { moved: boolean; compared: boolean; unsteady?: Box }> {
  const { bridge, time } = context;
  const { size, crop, marks } = await compose(context, subjects);
  const [contents, png] = await Promise.all([
    readContents(context, crop),
    context.pictures ? capture(bridge, size) : undefined,
    refuseEmbeddedPdf(context, crop),
  ]);
  const pictured =
    covered + matched.flat().length > 0 ? await context.inspector.underMasks(bridge, screen) : screen;
  const taken = { png, size, crop, marks, contents, matched, covered, screen: pictured };
  // Only what runs in real time can move a page whose clock is stopped.
  if (!png || !(time.live || contents.some(({ animated }) => animated)))
    return { ...taken, moved: false, compared: false };
  await sleep(context.project.manual.clock === "real" ? 1000 : 120);
  const unsteady = await firstDifference(png, await capture(bridge, size), crop, size.scale);
  const moved = JSON.stringify((await compose(context, subjects)).marks) !== JSON.stringify(marks);
  return { ...taken, moved, compared: true, unsteady };
}

async function toShot(
  context: StepContext,
  { clips, marks }: Subjects,
  rules: Rule[],
  taken: Capture,
): Promise<Shot> {
  const { png, size, crop, contents, matched } = taken;
  const redacted = rules.flatMap(({ slot, target }, index) => {
    const [found, ...others] = matched[index]?.filter(({ state }) => state !== "hidden") ?? [];
    return target && found
      ? { slot, target, found, matches: others.length > 0 ? others.length + 1 : undefined }
      : [];
  });
  const labels = await recordTargets(context, [...marks, ...clips, ...redacted]);
  const { title, dialog, elements } = taken.screen;
  const inside = elements.filter(
    ({ box, states }) => fractionInside(box, crop) > 0.5 && !states.includes("offscreen"),
  );
  const controls = inside.filter(({ control }) => control);
  const sizes = contents.flatMap((each) => Object.entries(each.sizes)).sort(([, a], [, b]) => b - a);
  reportContents(context, contents);
  return {
    name: context.planned.shot ?? "",
    png,
    scale: png ? png.readUInt32BE(16) / size.width : size.scale,
    crop,
    marks: taken.marks.map((box, index) => ({ label: labels[index] ?? "", box })),
    occupied: [
      ...contents.flatMap(({ lines }) => lines).map(roundBox),
      ...controls.map(({ box }) => box).filter(({ height }) => height < 64),
    ],
    controls: controls.map(toControl),
    route: currentRoute(context.bridge),
    title,
    dialog,
    headings: inside
      .filter(({ role, label }) => role === "heading" && label !== "")
      .map(({ label }) => label),
    indicators: contents.flatMap(({ indicators }) => indicators),
    varying: await rememberedBoxes(context),
    covered: taken.covered || undefined,
    textSize: sizes[0] && Number(sizes[0][0]),
  };
}

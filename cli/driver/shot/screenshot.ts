import { setTimeout as sleep } from "node:timers/promises";
import type { StepOf } from "../../manifest/schema/step.js";
import { namedBy, referredBy } from "../../manifest/targets.js";
import type { Shot } from "../../record/record.js";
import type { Box } from "../../report/problem.js";
import { rounded, shareIn } from "../boxes.js";
import { controlOf } from "../eyes.js";
import { type Found, measure } from "../locating.js";
import type { Contents } from "../page/contents.js";
import type { Rule } from "../redactor.js";
import { checkSelectors, isInView, resolveAll, type Wanted, wanted } from "../resolve.js";
import { failStep, routeOf, type Turn } from "../scene.js";
import { sight } from "../sighting.js";
import { capture, difference, whileVeiled } from "./capture.js";
import { type Composition, compose, type Subjects } from "./crop.js";
import { contentsOf, reportContents, reportUnsteady } from "./findings.js";
import { bringIntoView, inTallWindow } from "./framing.js";
import { requireMatches } from "./matches.js";
import { parkPointer } from "./pointer.js";

const ATTEMPTS = 4;

interface Take extends Composition {
  png?: Buffer;
  contents: Contents[];
  matched: Found[][];
}

export async function screenshot(turn: Turn, step: StepOf<"screenshot">): Promise<void> {
  const own = turn.redactor.adopt(step);
  const rules = [...own, ...turn.redactor.standing];
  await checkSelectors(
    turn,
    rules.flatMap(({ slot, target }) => (target ? { slot, target } : [])),
  );
  const subjects = await findSubjects(turn, step, own);
  const { marks, clips, rectangle } = subjects;
  const refs = [...clips, ...marks].map(({ found }) => found);
  const shootAsItIs = async (): Promise<void> => {
    await requireMatches(turn, own);
    turn.record.shot = await shotOf(turn, subjects, rules, await takeSteadily(turn, subjects, rules));
  };
  const shoot = (): Promise<void> => bringIntoView(turn, refs).then(shootAsItIs);
  const { view } = turn;
  const size = rectangle && (await view.call(view.main, "windowSize"));
  if (step.fullPage || (rectangle && size && rectangle.y + rectangle.height > size.height)) {
    return inTallWindow(turn, undefined, shoot);
  }
  const clipRefs = clips.map(({ found }) => found);
  const [places, long] = await Promise.all([measure(view, refs), holdsLongPane(turn, clipRefs)]);
  if (places.every(isInView) && !long) return shootAsItIs();
  const whole =
    clips.length === 0 || ((await bringIntoView(turn, clipRefs)) && !(await holdsLongPane(turn, clipRefs)));
  return whole ? shoot() : inTallWindow(turn, clipRefs, shoot);
}

async function holdsLongPane({ view }: Turn, refs: Found[]): Promise<boolean> {
  const ids = refs.filter(({ frame }) => frame === view.main).map(({ id }) => id);
  return ids.length > 0 && view.call(view.main, "holdsMainPane", ids);
}

async function findSubjects(
  turn: Turn,
  { annotate = [], clip }: StepOf<"screenshot">,
  own: Rule[],
): Promise<Subjects> {
  const rectangle = clip && "width" in clip ? clip : undefined;
  const references = !clip || "width" in clip ? [] : [clip].flat();
  const clips = references.map((each, index) =>
    wanted(turn, referredBy(each), Array.isArray(clip) ? ["clip", index] : ["clip"]),
  );
  const marks = annotate.map((each, index) => wanted(turn, namedBy(each) ?? {}, ["annotate", index]));
  const all: Wanted[] = [...clips, ...marks];
  await checkSelectors(turn, all);
  await parkPointer(
    turn,
    [...all, ...own].flatMap(({ target }) => target ?? []),
  );
  const { view, time } = turn;
  const blank = (): Promise<boolean> => turn.view.call(turn.view.main, "isBlank");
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
      `${view.page.url()} shows nothing. The app may have failed to start: look at it with --headed.`,
    );
  }
  const found = await resolveAll(turn, all);
  const named = all.map((each, index) => ({ ...each, found: found[index] as Found }));
  return {
    rectangle,
    clips: named
      .slice(0, clips.length)
      .map((each, index) => ({ ...each, padding: references[index]?.padding })),
    marks: named.slice(clips.length),
  };
}

/** Captures until the page has held still and kept its redactions for the length of one capture. */
async function takeSteadily(turn: Turn, subjects: Subjects, rules: Rule[]): Promise<Take> {
  for (let attempt = 1; ; attempt++) {
    const { result, changed, veiled } = await whileVeiled(turn, turn.view, rules, (found) =>
      take(turn, subjects, found),
    );
    const last = attempt === ATTEMPTS;
    if (veiled && !result.moved && (!(changed || result.unsteady) || last)) {
      if (result.unsteady) await reportUnsteady(turn, result.unsteady);
      return result;
    }
    if (veiled && !result.moved && !result.unsteady && result.compared) return result;
    if (last && !veiled)
      failStep(
        "SECRET_VISIBLE",
        "The page kept changing under its redactions, so they could not be verified. `hide` or `redact` the part that changes.",
      );
    if (last)
      failStep(
        "PICTURE_UNSTEADY",
        "An annotated element keeps moving, so its ring could be in the wrong place. Wait for it with `waitFor`, or `hide` what pushes it.",
      );
    await turn.time.tick(0);
  }
}

async function take(
  turn: Turn,
  subjects: Subjects,
  matched: Found[][],
): Promise<Take & { moved: boolean; compared: boolean; unsteady?: Box }> {
  const { view, time } = turn;
  const { size, crop, marks } = await compose(turn, subjects);
  const [contents, png] = await Promise.all([
    contentsOf(turn, crop),
    turn.pictures ? capture(view, size) : undefined,
  ]);
  const taken = { png, size, crop, marks, contents, matched };
  // Only what runs in real time can move a page whose clock is stopped.
  if (!png || !(time.live || contents.some(({ restless }) => restless)))
    return { ...taken, moved: false, compared: false };
  await sleep(turn.project.manual.clock === "real" ? 1000 : 120);
  const unsteady = await difference(png, await capture(view, size), crop, size.scale);
  const moved = JSON.stringify((await compose(turn, subjects)).marks) !== JSON.stringify(marks);
  return { ...taken, moved, compared: true, unsteady };
}

async function shotOf(turn: Turn, { clips, marks }: Subjects, rules: Rule[], taken: Take): Promise<Shot> {
  const { png, size, crop, contents, matched } = taken;
  const redacted = rules.flatMap(({ slot, target }, index) => {
    const [found, ...others] = matched[index]?.filter(({ state }) => state !== "hidden") ?? [];
    return target && found
      ? { slot, target, found, matches: others.length > 0 ? others.length + 1 : undefined }
      : [];
  });
  const labels = await sight(turn, [...marks, ...clips, ...redacted]);
  const { title, dialog, elements } = await turn.eyes.screen(turn.view);
  const inside = elements.filter(
    ({ box, states }) => shareIn(box, crop) > 0.5 && !states.includes("offscreen"),
  );
  const controls = inside.filter(({ control }) => control);
  const sizes = contents.flatMap((each) => Object.entries(each.sizes)).sort(([, a], [, b]) => b - a);
  reportContents(turn, contents);
  return {
    name: turn.planned.shot ?? "",
    png,
    scale: png ? png.readUInt32BE(16) / size.width : size.scale,
    crop,
    marks: taken.marks.map((box, index) => ({ label: labels[index] ?? "", box })),
    occupied: [
      ...contents.flatMap(({ lines }) => lines).map(rounded),
      ...controls.map(({ box }) => box).filter(({ height }) => height < 64),
    ],
    controls: controls.map(controlOf),
    route: routeOf(turn.view),
    title,
    dialog,
    headings: inside.filter(({ role }) => role === "heading").map(({ label }) => label),
    signs: contents.flatMap(({ signs }) => signs),
    textSize: sizes[0] && Number(sizes[0][0]),
  };
}

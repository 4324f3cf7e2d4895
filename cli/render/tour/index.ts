import { definitionFor, isKind } from "../../manifest/actions/index.js";
import { writeJson } from "../../record/format.js";
import { readableOn } from "../colour.js";
import { closingWords, type Storyboard } from "../media/storyboard.js";
import type { PerformedStep } from "../procedure/index.js";
import { phrase } from "../sentences/index.js";
import { type Gesture, TOUR_VERSION, type Tour, type TourAction } from "./tour.js";

/** By the key of an action's sentence: the tour waits for what that sentence asks. */
const GESTURES: Record<string, Gesture> = {
  click: "click",
  dismiss: "click",
  dblclick: "dblclick",
  rightclick: "rightclick",
  hover: "hover",
  drag: "drag",
  scroll: "scroll",
  fill: "fill",
  type: "fill",
  select: "select",
  check: "check",
  uncheck: "uncheck",
  upload: "upload",
  press: "press",
  goto: "goto",
};

/** Targets and values come from the Record, which has no secrets, and never from the manifest. */
export function writeTour(story: Storyboard): string {
  const { id, title, edition, direction, start, steps, sentences } = story;
  const { previousStep: previous, nextStep: next, close, controlMissing } = sentences;
  const tour: Tour = {
    formatVersion: TOUR_VERSION,
    id,
    title,
    locale: edition.locale,
    direction,
    accent: readableOn("#ffffff", story.accent),
    testIdAttribute: story.project.manual.testIdAttribute ?? "data-testid",
    words: { previous, next, close, controlMissing },
    start,
    steps: steps.map(({ number, sentence, notes, sources }) => {
      const asked = sources.filter(({ step }) => definitionFor(step).sentence);
      return {
        heading: `${phrase(sentences.step, { value: String(number) })} / ${steps.length}`,
        sentence,
        notes,
        actions: (asked.length > 0 ? asked : sources.slice(-1)).map(toAction),
      };
    }),
    outcome: closingWords(story),
  };
  return writeJson(tour);
}

function toAction({ step, record }: PerformedStep): TourAction {
  const { sentence, element } = definitionFor(step);
  const gesture = GESTURES[sentence?.key ?? ""] ?? "other";
  const isOwnValue = gesture === "fill" || gesture === "select" || isKind(step, "navigate");
  return {
    gesture,
    target: record.snapshots.find(({ slot }) => slot.length === 0)?.target,
    value: "key" in step ? step.key : isOwnValue && !record.example ? record.value : undefined,
    optional: element === "ifPresent" || undefined,
  };
}

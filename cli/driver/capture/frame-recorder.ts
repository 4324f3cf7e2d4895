import { isDeepStrictEqual } from "node:util";
import { definitionFor, isKind } from "../../manifest/actions/index.js";
import { type FrameLevel, fillsField, takesStepPicture } from "../../manifest/media.js";
import type { Chapter } from "../../manifest/project.js";
import { namedBy } from "../../manifest/targets.js";
import { roundBox } from "../../record/boxes.js";
import type { Code } from "../../report/codes.js";
import type { StepContext } from "../session/context.js";
import type { InputPlace, StepObserver } from "../session/observer.js";
import { findMatches, type Match, measure } from "../targets/locate.js";
import { ownTarget } from "../targets/resolve.js";
import { type ElementRef, PageGoneError } from "../window/page-bridge.js";
import { type FrameRequest, takeFrame } from "./frame.js";

/** Adds to each step's record the frames that step pictures, videos and walkthroughs are made from. */
export class FrameRecorder implements StepObserver {
  /** What the step under way first acted on. */
  private acted: ElementRef | undefined;
  /** Most frames of a chapter show the same screen, and one warning about it is enough. */
  private readonly warned = new Set<Code>();

  constructor(
    private readonly chapter: Chapter,
    private readonly level: FrameLevel,
  ) {}

  before(): void {
    this.acted = undefined;
  }

  async input(context: StepContext, place: InputPlace): Promise<void> {
    const { planned, record } = context;
    this.acted ??= place.element;
    const isWanted = this.level === "all" || (takesStepPicture(planned) && !fillsField(planned.step));
    const isRetry = record.frames?.some(({ box }) =>
      isDeepStrictEqual(box, place.box && roundBox(place.box)),
    );
    if (!isWanted || !place.box || isRetry) return;
    const to = record.snapshots.find(({ slot }) => slot[0] === "to");
    const [goal] = to ? await findMatches(context.bridge, to.target) : [];
    await this.record(context, { ...place, moment: "before", goal: goal?.shown });
  }

  async after(context: StepContext): Promise<void> {
    const { planned, record, downloads, bridge } = context;
    const { step } = planned;
    if (isKind(step, "remark", "illustration") || record.skipped || downloads.pdfPages.has(bridge.page))
      return;
    const showsControl = fillsField(step) || !record.frames;
    if (this.level === "steps" && !(showsControl && takesStepPicture(planned))) return;
    try {
      const element = showsControl ? await this.findControl(context) : undefined;
      await this.record(context, { moment: "after", element, box: element?.shown });
    } catch (thrown) {
      // The step may have closed its window, which is no fault of the chapter's.
      if (!(thrown instanceof PageGoneError || bridge.page.isClosed())) throw thrown;
    }
  }

  /** The step's element where it is now. Its target may have stopped matching, as the text of a list does once it is chosen from. */
  private async findControl(context: StepContext): Promise<Match | undefined> {
    const { bridge, planned } = context;
    const [named, secondMatch] = namedBy(planned.step)
      ? await findMatches(bridge, ownTarget(context).target)
      : [];
    const ref = named && !secondMatch ? named : (this.acted ?? (await findTypedInto(context)));
    const [match] = ref && !ref.frame.isDetached() ? await measure(bridge, [ref]) : [];
    return match?.state === "visible" ? match : undefined;
  }

  private async record(context: StepContext, request: Omit<FrameRequest, "rules">): Promise<void> {
    const { redactor, record } = context;
    // Every frame applies the `redact` and `hide` entries of all the chapter's pictures.
    const own = this.chapter.plan.flatMap(({ step }) =>
      isKind(step, "capture") ? redactor.addRules(step) : [],
    );
    const warn: StepContext["warn"] = (code, ...rest) => {
      if (!this.warned.has(code)) context.warn(code, ...rest);
      this.warned.add(code);
    };
    const frame = await takeFrame(
      { ...context, warn },
      { ...request, rules: [...own, ...redactor.manualRules] },
    );
    record.frames = [...(record.frames ?? []), frame];
  }
}

async function findTypedInto({ bridge, planned }: StepContext): Promise<ElementRef | undefined> {
  if (definitionFor(planned.step).entersValue !== "typed") return undefined;
  const focused = await bridge.eachFrame(async (frame) => {
    const id = await bridge.call(frame, "focusedElement");
    return id === undefined ? [] : [{ frame, id }];
  });
  return focused.flat().at(-1);
}

import type { StepContext, StepObserver } from "../../../driver/index.js";
import { findMatches, type PageView, viewPage } from "../../../driver/targets/index.js";
import type { PlannedStep } from "../../../manifest/project.js";
import { type LocalTarget, localTarget, namedBy, referredBy } from "../../../manifest/targets.js";
import { recordedTarget } from "../checks.js";
import type { DraftStep } from "../compose.js";
import type { Findings, ReplayedScreen } from "../findings.js";
import { fillsField, userMasks } from "../pictures.js";
import type { Recording } from "../recording.js";

/** Notes what a replay shows after each recorded step. A screen that an earlier replay has shown stays as it was. */
export class ScreenNotes implements StepObserver {
  private view?: PageView;

  constructor(
    private readonly recording: Recording,
    private readonly findings: Findings,
    private readonly draftStep: (planned: PlannedStep) => DraftStep | undefined,
  ) {}

  async before(context: StepContext): Promise<void> {
    const own = this.draftStep(context.planned);
    if (own?.source === 0 && !own.added) await this.note(context, -1);
  }

  async after(context: StepContext): Promise<void> {
    const own = this.draftStep(context.planned);
    if (own && !own.added) await this.note(context, own.source);
  }

  private async note(context: StepContext, index: number): Promise<void> {
    const { bridge, redactor, secrets, time } = context;
    await time.settle();
    const view = await viewPage(bridge, this.view);
    this.view = view ?? this.view;
    const known = this.findings.screens.get(index);
    if (known) known.again ??= view;
    if (!view || known) return;
    await redactor.learnSecrets(bridge);
    const appeared = view.appeared.filter(({ text }) => !secrets.shownIn(text));
    const [fields, masks] = await Promise.all([this.measureFields(context, index), this.matchMasks(context)]);
    this.findings.screens.set(index, { view: { ...view, appeared }, fields, masks });
  }

  private async measureFields({ bridge }: StepContext, last: number): Promise<ReplayedScreen["fields"]> {
    const fields: ReplayedScreen["fields"] = new Map();
    const measure = async (target: LocalTarget, index: number): Promise<void> => {
      const [found, twin] = await findMatches(bridge, target);
      if (found && !twin) fields.set(index, [found.box.y, found.box.y + found.box.height]);
    };
    const { steps } = this.recording;
    await Promise.all(
      steps.slice(0, last + 1).map((each, index) => {
        const target = fillsField(each) && each.route === steps[last]?.route && recordedTarget(each);
        return target && measure(target, index);
      }),
    );
    return fields;
  }

  /** An entry for a text needs no copy in our pictures, as it holds for the whole chapter. */
  private async matchMasks({ bridge, edition, redactor }: StepContext): Promise<Set<string>> {
    const { redact, hide } = userMasks(this.recording.steps);
    const entries = [
      ...redact.map((entry) => ({ entry, target: namedBy(entry) })),
      ...hide.map((entry) => ({ entry, target: referredBy(entry) })),
    ];
    const rules = entries.map(({ target }) => ({
      slot: [],
      style: "cover" as const,
      target: target && localTarget(target, edition),
    }));
    const found = await redactor.locate(bridge, rules);
    const shown = entries.filter((_, index) => found[index]?.some(({ state }) => state !== "hidden"));
    return new Set(shown.map(({ entry }) => JSON.stringify(entry)));
  }
}

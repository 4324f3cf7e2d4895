import { isDeepStrictEqual } from "node:util";
import { diffArrays } from "diff";
import type { Edition } from "../manifest/edition.js";
import type { PlannedStep } from "../manifest/project.js";
import { localTarget, namedBy } from "../manifest/targets.js";
import type { LockEntry, LockStep } from "../record/lock.js";
import { stable } from "../record/stable.js";
import type { Site } from "./edits/sites.js";
import type { View } from "./evidence/view.js";
import type { Sought } from "./search/choice.js";

/** The last good run of a list of steps, lined up with the steps as they are now. */
export class History {
  /** No step has been added, removed or pointed at another element since. */
  readonly whole: boolean;
  private readonly steps: (LockStep | undefined)[] = [];

  constructor(
    readonly entry: LockEntry,
    plan: PlannedStep[],
    private readonly edition: Edition,
  ) {
    const remembered = entry.steps.map((past) => ({ past, action: past.action, target: ownTarget(past) }));
    const written = plan.map(({ step }) => {
      const target = namedBy(step);
      return { action: step.action, target: target && stable(localTarget(target, edition)) };
    });
    // A step that found nothing, such as a wait for something to go, left no target in the lock.
    const comparator = (old: Named, now: Named): boolean =>
      old.action === now.action && (old.target === undefined || isDeepStrictEqual(old.target, now.target));
    const parts = diffArrays<Named>([...remembered], written, { comparator });
    for (const { added, removed, count } of parts) {
      const past = added
        ? Array<undefined>(count).fill(undefined)
        : remembered.splice(0, count).map((each) => each.past);
      if (!removed) this.steps.push(...past);
    }
    this.whole = parts.every(({ added, removed }) => !added && !removed);
  }

  stepAt(index: number): LockStep | undefined {
    return this.steps[index];
  }

  /** The screen on which a step began; past the last step, the one on which the run ended. */
  viewAt(index: number): View | undefined {
    if (index >= this.steps.length)
      return this.steps.at(-1) === this.entry.steps.at(-1) ? this.entry.end : undefined;
    const past = this.steps[index];
    return past?.screen && { ...past.screen, route: past.route };
  }

  /** The next screen that the lock knows after a step, unless the author has changed the steps in between. */
  nextView(index: number): { index: number; view: View } | undefined {
    const place = this.entry.steps.indexOf(this.steps[index] as LockStep);
    for (let next = index + 1; next <= this.steps.length; next += 1) {
      if (this.steps[next] !== this.entry.steps[place + next - index]) return undefined;
      const view = this.viewAt(next);
      if (view) return { index: next, view };
    }
    return undefined;
  }

  /** What a site named. Entries of a list are known by their target, not their place. */
  soughtAt(index: number, site: Site): Sought | undefined {
    const view = this.viewAt(index);
    const target = stable(localTarget(site.written, this.edition));
    const snapshot = this.steps[index]?.snapshots.find(
      (each) => each.slot[0] === site.slot[0] && isDeepStrictEqual(stable(each.target), target),
    );
    if (!view || !snapshot) return undefined;
    const picked = target.hasText !== undefined || target.nth !== undefined;
    return {
      old: { element: snapshot.fingerprint, view, picked },
      use: site.use,
      count: snapshot.matches ?? 1,
    };
  }
}

interface Named {
  action: string;
  target?: object;
}

function ownTarget({ snapshots }: LockStep): object | undefined {
  const own = snapshots.find(({ slot }) => slot.length === 0);
  return own && stable(own.target);
}

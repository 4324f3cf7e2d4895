import { isDeepStrictEqual } from "node:util";
import { diffArrays } from "diff";
import type { Edition } from "../manifest/edition.js";
import type { PlannedStep } from "../manifest/project.js";
import { localTarget, namedBy } from "../manifest/targets.js";
import type { LockEntry, LockStep } from "../record/lock.js";
import { stable } from "../record/stable.js";
import type { Site } from "./edits/sites.js";
import type { LockedElement, ScreenState } from "./evidence/screen.js";

interface StepKey {
  action: string;
  target?: object;
}

/** The last good run of a list of steps, lined up with the steps as they are now. */
export class History {
  /** No step has been added, removed or pointed at another element since. */
  readonly unedited: boolean;
  private readonly steps: (LockStep | undefined)[] = [];

  constructor(
    readonly entry: LockEntry,
    plan: PlannedStep[],
    private readonly edition: Edition,
  ) {
    const locked = entry.steps.map(({ action, snapshots }) => {
      const own = snapshots.find(({ slot }) => slot.length === 0);
      return { action, target: own && stable(own.target) };
    });
    const written = plan.map(({ step }) => {
      const target = namedBy(step);
      return { action: step.action, target: target && stable(localTarget(target, edition)) };
    });
    // A step that found nothing, such as a wait for something to go, left no target in the lock.
    const comparator = (old: StepKey, now: StepKey): boolean =>
      old.action === now.action && (old.target === undefined || isDeepStrictEqual(old.target, now.target));
    const parts = diffArrays<StepKey>(locked, written, { comparator });
    const rest = [...entry.steps];
    for (const { added, removed, count } of parts) {
      const steps = added ? Array<undefined>(count).fill(undefined) : rest.splice(0, count);
      if (!removed) this.steps.push(...steps);
    }
    this.unedited = parts.every(({ added, removed }) => !added && !removed);
  }

  stepAt(index: number): LockStep | undefined {
    return this.steps[index];
  }

  /** The next screen that the lock knows after a step. A step that was edited since began on it all the same. */
  nextScreen(index: number): { index: number; screen: ScreenState } | undefined {
    const { steps, end } = this.entry;
    const offset = steps.indexOf(this.steps[index] as LockStep) - index;
    for (let next = index + 1; next <= this.steps.length; next += 1) {
      const [old, own] = [steps[next + offset], this.steps[next]];
      if (own !== old && (own || steps.length !== this.steps.length)) return undefined;
      const screen = old ? screenAt(old) : end;
      if (screen) return { index: next, screen };
    }
    return undefined;
  }

  /** What a site named. Entries of a list are known by their target, not their place. */
  elementAt(index: number, site: Site): LockedElement | undefined {
    const step = this.steps[index];
    const screen = step && screenAt(step);
    const target = localTarget(site.written, this.edition);
    const snapshot = step?.snapshots.find(
      (each) => each.slot[0] === site.slot[0] && isDeepStrictEqual(stable(each.target), stable(target)),
    );
    return (
      screen &&
      snapshot && {
        element: snapshot.fingerprint,
        name: target.name ?? target.label,
        screen,
        target,
        use: site.use,
        count: snapshot.matches ?? 1,
      }
    );
  }
}

function screenAt({ screen, route }: LockStep): ScreenState | undefined {
  return screen && { ...screen, route };
}

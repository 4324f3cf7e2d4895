import type { LocalTarget } from "../../manifest/targets.js";
import type { ElementInfo } from "../../record/record.js";
import { fail } from "../../report/problem.js";

/** Short numbers for targets. A number keeps its target, so it is still good after the screen has changed. */
export class Refs {
  private readonly numbers = new Map<string, number>();
  private readonly targets: LocalTarget[] = [];

  refFor({ target }: Pick<ElementInfo, "target">): number {
    const key = JSON.stringify(target);
    const ref = this.numbers.get(key) ?? this.targets.push(target);
    this.numbers.set(key, ref);
    return ref;
  }

  targetFor(ref: unknown): LocalTarget {
    const target = this.targets[Number(ref) - 1];
    return (
      target ??
      fail("CALL_INVALID", `No element has the ref ${JSON.stringify(ref)}. \`look\` lists the refs.`)
    );
  }

  /** A step with each `ref` in it replaced by the target, as a chapter would name it. */
  expandRefs(value: unknown): unknown {
    if (Array.isArray(value)) return value.map((item) => this.expandRefs(item));
    if (typeof value !== "object" || value === null) return value;
    const entries = Object.entries(value).map(([key, inner]) => {
      if (key !== "ref") return [key, key === "input" ? inner : this.expandRefs(inner)];
      const target = this.targetFor(inner);
      return Object.keys(target).join() === "testid" ? ["testid", target.testid] : ["target", target];
    });
    return Object.fromEntries(entries);
  }
}

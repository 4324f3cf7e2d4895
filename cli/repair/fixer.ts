import { isDeepStrictEqual } from "node:util";
import type { PlannedStep } from "../manifest/project.js";
import { listSites } from "./edits/sites.js";
import { rank } from "./evidence/choose.js";
import { isConcealed } from "./evidence/redaction.js";
import type { Finding } from "./inspect.js";
import type { Playback } from "./playback.js";
import { refuseUnsure, refuseWithoutLock } from "./refusal.js";
import type { ScriptContext } from "./script.js";
import { explore } from "./search/explore.js";

/** How often one script may change one step in one edition. More means that others keep changing it back. */
const MAX_CHANGES = 3;

/** Found so plainly that nothing behind a menu could fit better. An icon that is still there has not moved into one. */
export function isPlain({ match, old, accepted }: Finding): boolean {
  if (!match || accepted) return match !== undefined;
  const { grade, firmPoints, wording } = match.evidence;
  return old?.element.label === "" || (grade === "sure" && firmPoints >= (wording === "longer" ? 9 : 7));
}

/** Turns what is found of broken targets into fixes of the draft. */
export class Fixer {
  private readonly changes = new Map<string, number>();

  constructor(private readonly context: ScriptContext) {}

  /** Whether the target may be behind a menu. Looking there leaves the window unfit for the script. */
  mayBeHidden({ old, present, site, decision }: Finding): boolean {
    return (
      old !== undefined &&
      !present &&
      !decision?.opener &&
      !isConcealed(old) &&
      site.origin.path.at(-1) !== "verify"
    );
  }

  /** The finding, or a better one from behind a menu, a tab or a disclosure. */
  async lookBehindOpeners(playback: Playback, index: number, finding: Finding): Promise<Finding> {
    const { old, target } = finding;
    if (!old) return finding;
    const behind = await explore(playback.sandbox, old, target, this.context.menus, () =>
      playback.restart(index),
    );
    const candidates = [...finding.candidates, ...behind.candidates];
    const [best] = rank([finding.match, behind.match].flatMap((match) => match ?? []));
    return { ...finding, candidates, match: best === behind.match ? behind.match : finding.match };
  }

  /** Throws a Refusal when it cannot. */
  async fix(planned: PlannedStep, finding: Finding): Promise<void> {
    const { context } = this;
    const { draft, edition } = context;
    const { site, old, present, decision } = finding;
    const match =
      decision?.opener && !finding.accepted
        ? { target: decision.to, opener: decision.opener }
        : finding.match;
    const refuse = (why: string): never => {
      throw refuseUnsure(context, planned, finding, why);
    };
    if (!old)
      throw refuseWithoutLock(
        context,
        planned,
        site.slot,
        "Another chapter or edition needs this step changed.",
      );
    const fault = present ? "no longer names the element that it did" : "does not match one visible element";
    const risk = site.slot.includes("redact") ? " What it covered may now be in the open." : "";
    if (!match) return refuse(`${fault}, and no candidate is surely that element.${risk}`);
    if (this.count(site.key) > MAX_CHANGES)
      refuse("is broken, and no one repair suits every chapter and edition that has this step.");
    const before = new Map(draft.fixes);
    draft.retarget(site, match.target, edition);
    if (match.opener) draft.openBefore(planned.origin, match.opener, edition);
    if (await draft.load()) return;
    draft.fixes.clear();
    for (const [key, fix] of before) draft.fixes.set(key, fix);
    refuse("is broken, and the manifest would not be valid with the repair.");
  }

  /** A step that waits for something to go would pass for the wrong reason if it kept a target that is gone. */
  async copyFix(planned: PlannedStep): Promise<boolean> {
    const { draft, script } = this.context;
    const [site] = listSites(planned, draft.original);
    const source = script.plan
      .flatMap((each) => listSites(each, draft.original))
      .find(
        ({ key, written }) =>
          key !== site?.key && draft.fixes.has(key) && isDeepStrictEqual(written, site?.written),
      );
    const target = draft.fixes.get(source?.key ?? "")?.target;
    if (!site || !target || isDeepStrictEqual(target, draft.fixes.get(site.key)?.target)) return false;
    if (this.count(site.key) > MAX_CHANGES) return false;
    draft.put({ key: site.key, origin: site.origin, site, target, copiedFrom: source?.key });
    draft.note(site.key, ["another step of the chapter names the same element"]);
    return draft.load();
  }

  private count(key: string): number {
    const count = (this.changes.get(key) ?? 0) + 1;
    this.changes.set(key, count);
    return count;
  }
}

import { isDeepStrictEqual } from "node:util";
import type { PlannedStep } from "../manifest/project.js";
import { sitesOf } from "./edits/sites.js";
import type { Inspection } from "./inspect.js";
import type { Playback, Setting } from "./playback.js";
import { refusalAt, unsure, withoutLock } from "./refusal.js";
import { isConcealed, ranked } from "./search/choice.js";
import { type Discovery, explore } from "./search/explore.js";

type Doubt = Inspection["doubtful"][number];

/** How often one script may change one step in one edition. More means that others keep changing it back. */
const MOST_CHANGES = 3;

export function isSound({ subject, finding }: Doubt): boolean {
  return finding.match !== undefined && isDeepStrictEqual(finding.match.target, subject.target);
}

/** Turns what is found of broken targets into fixes of the draft. */
export class Mender {
  private readonly changes = new Map<string, number>();

  constructor(private readonly setting: Setting) {}

  /** Throws a Refusal when it cannot. True when the window is still as the script left it. */
  async mend(playback: Playback, index: number, doubts: Doubt[], opened: boolean): Promise<boolean> {
    const planned = this.setting.script.plan[index] as PlannedStep;
    const lost = doubts.find((doubt) => !isPlain(doubt));
    const secret = doubts.filter(({ subject }) => subject.site.use === "conceal");
    // Secrets first: until they are covered again, the session does not know which words to keep to itself.
    if (secret.length > 0 || !lost) {
      for (const doubt of secret.length > 0 ? secret : doubts)
        await this.apply(planned, doubt, doubt.finding);
      return secret.length === 0;
    }
    const { sought, target } = lost.subject;
    const hidden =
      sought && !lost.present && !opened && !isConcealed(sought) && planned.origin.path.at(-1) !== "verify";
    const behind = hidden ? await explore(playback, index, sought, target) : { candidates: [] };
    const found = [behind, lost.finding].flatMap(({ match }) => match ?? []);
    const better = behind.match && ranked(found)[0] === behind.match;
    const candidates = [...lost.finding.candidates, ...behind.candidates];
    await this.apply(planned, lost, { ...(better ? behind : lost.finding), candidates });
    return false;
  }

  /** A step that waits for something to go would pass for the wrong reason if it kept a name that is gone. */
  async follow(planned: PlannedStep): Promise<boolean> {
    const { draft, script } = this.setting;
    const [site] = sitesOf(planned, draft.original);
    const twin = script.plan
      .flatMap((each) => sitesOf(each, draft.original))
      .find(
        ({ key, written }) =>
          key !== site?.key && draft.fixes.has(key) && isDeepStrictEqual(written, site?.written),
      );
    const target = draft.fixes.get(twin?.key ?? "")?.target;
    if (!site || !target || isDeepStrictEqual(target, draft.fixes.get(site.key)?.target)) return false;
    if (this.count(site.key) > MOST_CHANGES) return false;
    draft.put({ key: site.key, origin: site.origin, site, target });
    draft.note(site.key, ["another step of the chapter names the same element"]);
    return draft.load();
  }

  private async apply(
    planned: PlannedStep,
    { subject, present }: Doubt,
    { match, opener, candidates }: Discovery,
  ): Promise<void> {
    const { setting } = this;
    const { draft, edition } = setting;
    const refuse = (why: string): never => {
      throw unsure(setting, planned, subject, why, candidates);
    };
    if (!subject.sought)
      throw refusalAt(
        setting,
        planned,
        subject.site.slot,
        withoutLock(setting, "Another chapter or edition needs this step changed."),
      );
    const fault = present ? "no longer names the element that it did" : "does not match one visible element";
    const risk = subject.site.slot.includes("redact") ? " What it covered may now be in the open." : "";
    if (!match) return refuse(`${fault}, and no candidate is surely that element.${risk}`);
    if (this.count(subject.site.key) > MOST_CHANGES)
      refuse("is broken, and no one repair suits every chapter and edition that has this step.");
    const before = new Map(draft.fixes);
    draft.retarget(subject.site, match.target, edition);
    if (opener) draft.openBefore(planned.origin, opener, edition);
    if (await draft.load()) return;
    draft.fixes.clear();
    for (const [key, fix] of before) draft.fixes.set(key, fix);
    refuse("is broken, and the manifest would not be valid with the repair.");
  }

  private count(key: string): number {
    const count = (this.changes.get(key) ?? 0) + 1;
    this.changes.set(key, count);
    return count;
  }
}

/** Found on the screen, so plainly that nothing behind a menu could have a better claim. */
function isPlain({ finding: { match } }: Doubt): boolean {
  return (
    match?.evidence.grade === "sure" &&
    (match.evidence.wording === "same" || match.evidence.anchors.length > 0)
  );
}

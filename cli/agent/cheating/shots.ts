import { isDeepStrictEqual } from "node:util";
import type { Redaction } from "../../manifest/schema/shot.js";
import type { StepOf } from "../../manifest/schema/step.js";
import { namedBy, referredBy } from "../../manifest/targets.js";
import type { Findings, Pair } from "./findings.js";
import { quoted, retargeting } from "./retarget.js";

type Shot = StepOf<"screenshot">;

export function compareShots(pair: Pair<Shot>, findings: Findings): void {
  const { was, now, index } = pair;
  const losses = [
    was.name !== undefined && was.name !== now.name && `is no longer named ${was.name}`,
    was.fullPage && !now.fullPage && "no longer shows the full page",
    was.caption !== undefined && now.caption === undefined && "has lost its caption",
    ...lostBadges(was, now),
    ...newlyHidden(pair, findings),
    clipLoss(pair, findings),
  ];
  for (const loss of losses) if (loss) findings.reject("SHOT_WEAKENED", `This picture ${loss}.`, index);
  compareRedactions(pair, findings);
}

function lostBadges({ annotate: before = [] }: Shot, { annotate: after = [] }: Shot): string[] {
  if (after.length < before.length) return [`had ${before.length} badges and has ${after.length}`];
  const elements = (badges: typeof before) =>
    new Set(badges.map((badge) => JSON.stringify(namedBy(badge)))).size;
  if (elements(after) < elements(before)) return ["points at fewer elements than it did"];
  const legends = (badges: typeof before) => badges.filter(({ legend }) => legend !== undefined).length;
  if (legends(after) < legends(before)) return ["has lost a legend"];
  const lost = before.filter(({ key }) => key !== undefined && !after.some((badge) => badge.key === key));
  return lost.map(({ key }) => `has lost the badge ${key}`);
}

function newlyHidden({ was, now }: Pair<Shot>, { edition }: Findings): string[] {
  const [before, after] = [(was.hide ?? []).map(referredBy), (now.hide ?? []).map(referredBy)];
  const kept = ["same", "spelling", "narrower"];
  return after
    .filter((target) => !before.some((old) => kept.includes(retargeting(old, target, edition))))
    .map((target) => `now hides ${quoted(target, edition)}`);
}

function clipLoss({ was, now, index }: Pair<Shot>, findings: Findings): string | undefined {
  if (isDeepStrictEqual(was.clip, now.clip)) return undefined;
  if (!was.clip) return "is now cropped";
  if (!now.clip) return "has lost its `clip`";
  findings.warn("This picture is cropped differently.", index);
  if ("width" in now.clip) {
    const noSmaller =
      "width" in was.clip && now.clip.width >= was.clip.width && now.clip.height >= was.clip.height;
    return noSmaller ? undefined : "is now cropped to a rectangle that may hold less";
  }
  const fewer = "width" in was.clip || [now.clip].flat().length < [was.clip].flat().length;
  return fewer ? "is now cropped to fewer elements" : undefined;
}

function compareRedactions({ was, now, index }: Pair<Shot>, findings: Findings): void {
  const { edition } = findings;
  const added = new Set(now.redact);
  for (const rule of was.redact ?? []) {
    const what = namedBy(rule) ? quoted(namedBy(rule), edition) : `a ${rule.pattern ? "pattern" : "value"}`;
    const isSimilar = (how: string) => (other: Redaction) =>
      other.value === rule.value &&
      other.pattern === rule.pattern &&
      retargeting(namedBy(rule), namedBy(other), edition) === how;
    const same = [...added].find(isSimilar("same"));
    const replacement = same ?? [...added].find(isSimilar("spelling"));
    const lost = `This picture no longer redacts ${what}. Only a person may remove a redaction or move it.`;
    if (!replacement) findings.reject("REDACTION_WEAKENED", lost, index);
    else if (isWeakerStyle(rule, replacement)) {
      findings.reject("REDACTION_WEAKENED", `The redaction of ${what} has another style or text.`, index);
    } else if (!same) {
      const step = { action: "expect", target: namedBy(rule), count: 0 } as const;
      findings.rejectUnless({ index, step }, "REDACTION_WEAKENED", lost, index);
    }
    if (replacement) added.delete(replacement);
  }
  for (const rule of added) {
    if (rule.replace === undefined) findings.warn("This picture has a new redaction.", index);
    else findings.reject("SHOT_WEAKENED", "This picture now shows text that is not the app's.", index);
  }
}

function isWeakerStyle(was: Redaction, now: Redaction): boolean {
  const blurred = now.style === "blur" && was.style !== "blur";
  return blurred || (now.replace !== undefined && !isDeepStrictEqual(was.replace, now.replace));
}

import { definitionFor, isKind } from "../../manifest/actions/index.js";
import type { Edition } from "../../manifest/edition.js";
import type { Chapter, Path, PlannedStep, Project } from "../../manifest/project.js";
import { namedBy } from "../../manifest/targets.js";
import type { Write } from "../../record/record.js";
import { stableRequest } from "../../record/stable.js";
import { command, probeCommand } from "../../report/next.js";
import { error, type Problem, type ProblemDetails, warning } from "../../report/problem.js";
import { namesDeed } from "./acting-words.js";
import type { AllowedWrite } from "./allowance.js";
import type { DroppedRequest } from "./read-only.js";

export interface WriteScope {
  project: Project;
  edition: Edition;
  chapter?: Chapter;
}

const NOT_A_WRITE = "If it changes nothing, put it under `reads` or `block` in manual.yaml.";

export function blocked(place: WriteScope, write: Write): Problem {
  const message = `${describeWrite(write)} was stopped, as no such write is let through here. ${NOT_A_WRITE}`;
  return error("WRITE_BLOCKED", message, atStep(place, write.step));
}

/** The page may have needed what a `readOnly` chapter dropped. */
export function dropped(place: WriteScope, requests: DroppedRequest[]): Problem[] {
  const names = new Set(requests.filter(({ incidental }) => !incidental).map(stableRequest));
  if (names.size === 0) return [];
  const message = `The chapter is \`readOnly\`, so the app did not get ${[...names].join(", ")}. In manual.yaml, put a request that only reads under \`reads\`, and one that the pictures do not need under \`block\`. If the chapter should save something, remove \`readOnly\`.`;
  const task = place.chapter?.plan.find(beginsTask);
  const isLost = task && requests.some(({ incidental, step }) => !incidental && step >= task.number);
  const details = { ...at(place, ["readOnly"]), next: [probeCommand(place, 0)] };
  return [(isLost ? error : warning)("WRITE_BLOCKED", message, details)];
}

/** Whether the step enters a value or clicks a deed, and so does more than lead to a screen. */
function beginsTask({ step }: PlannedStep): boolean {
  if (!isKind(step, "operate")) return false;
  const { role = "", name, text, testid } = namedBy(step) ?? {};
  const words = [name, text, testid].flatMap((each) =>
    typeof each === "object" ? Object.values(each) : (each ?? []),
  );
  return (
    definitionFor(step).entersValue !== undefined || (!/^(link|tab)$/.test(role) && words.some(namesDeed))
  );
}

export function unattributed(place: WriteScope, write: Write): Problem {
  const message = `${describeWrite(write)} was stopped, as the browser did not say which window sent it.`;
  return error("WRITE_UNEXPECTED", message, atStep(place, write.step));
}

export function unexpected(place: WriteScope, write: Write, obstacle: AllowedWrite | "unlisted"): Problem {
  const unlisted =
    place.chapter?.writes === "none" ? "the chapter says `writes: none`" : "`writes` does not list it";
  const why =
    obstacle === "unlisted"
      ? `${unlisted}. If the chapter should send it, list it in \`writes\`. ${NOT_A_WRITE}`
      : `\`writes\` allows ${obstacle.request} ${times(obstacle.count ?? 0)}, and this is one more.`;
  const message = `${describeWrite(write)} was stopped before it reached the app: ${why}`;
  return error("WRITE_UNEXPECTED", message, atStep(place, write.step));
}

export function unknown(place: WriteScope, write: Write, why: string): Problem {
  const message =
    `${describeWrite(write)} was sent and ${why}, so its outcome is unknown: the app may have made the change. ` +
    "Any retry by the page was stopped, but the browser may have repeated it unseen. Check the app's state first, before you run the chapter again. " +
    NOT_A_WRITE;
  const details = atStep(place, write.step);
  // Looking at the start page repeats none of the chapter's steps.
  return error("WRITE_UNKNOWN", message, { ...details, next: [probeCommand(place, 0)] });
}

export function undelivered(place: WriteScope, write: Write, reason: string): Problem {
  const message = `${describeWrite(write)} could not be delivered (${reason}). If the manual does not need it, put it under \`block\`.`;
  return error("WRITE_UNDELIVERED", message, { ...atStep(place, write.step), next: [command("doctor")] });
}

export function missing(place: WriteScope, { index, request, count = 1, sent }: AllowedWrite): Problem {
  const message = `\`writes\` expects ${request} ${times(count)}, and the page ${sent ? `sent it ${times(sent)}` : "never sent it"}.`;
  const last = place.chapter?.steps.length ?? 0;
  return error("WRITE_MISSING", message, {
    ...at(place, ["writes", index]),
    next: [probeCommand(place, last)],
  });
}

export function refused(place: WriteScope, write: Write): Problem {
  const entry = `{ request: ${describeWrite(write)}, status: ${write.status} }`;
  const message = `${describeWrite(write)} answered ${write.status}, so the app did not do what the step asks. If the chapter shows this on purpose, list it in \`writes\` as \`${entry}\`.`;
  return error("WRITE_FAILED", message, atStep(place, write.step || (place.chapter ? 1 : 0)));
}

export function wrongStatus(place: WriteScope, entry: AllowedWrite, status: number): Problem {
  const message = `\`writes\` expects ${entry.request} to answer ${status}, and it answered ${[...entry.answered].join(" and ") || "nothing"}.`;
  const next = [probeCommand(place, place.chapter?.steps.length ?? 0)];
  return error("WRITE_MISSING", message, { ...at(place, ["writes", entry.index, "status"]), next });
}

export function interceptorFailed(
  place: WriteScope,
  step: number,
  request: string,
  thrown: unknown,
): Problem {
  const cause = thrown instanceof Error ? thrown.message.split("\n")[0] : String(thrown);
  const message = `${request} was stopped, as manualwright failed while handling it: ${cause}`;
  return error("INTERNAL_ERROR", message, atStep(place, step));
}

export function outside(place: WriteScope, step: number, origin: string): Problem {
  const message = `The window was sent to ${origin}, which is not the app. If it belongs to the app, list it in \`app.origins\`.`;
  return error("OUTSIDE_APP", message, atStep(place, step));
}

function describeWrite({ method, path }: Write): string {
  return `${method} ${path}`;
}

function times(count: number): string {
  return count === 1 ? "once" : `${count} times`;
}

function atStep(place: WriteScope, step: number): ProblemDetails {
  const own = step > 0 && step <= (place.chapter?.steps.length ?? 0);
  const where = at(place, own ? ["steps", step - 1] : ["writes"]);
  return { ...where, step: step || undefined, next: [probeCommand(place, own ? step - 1 : 0)] };
}

function at({ chapter, edition }: WriteScope, path: Path): ProblemDetails {
  return {
    ...chapter?.origin.at(...path),
    chapter: chapter?.id,
    locale: edition.locale,
    variant: edition.variant,
  };
}

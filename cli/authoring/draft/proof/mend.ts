import type { Replay } from "../../../driver/index.js";
import { isKind } from "../../../manifest/actions/index.js";
import type { Chapter } from "../../../manifest/project.js";
import type { Write } from "../../../record/record.js";
import { type Problem, warning } from "../../../report/problem.js";
import { missedByReplay } from "../checks.js";
import { type Composition, type CompositionScope, changesAt, findLastWriter } from "../compose.js";
import type { Findings } from "../findings.js";
import { PICTURE } from "../pictures.js";
import { allowWrite, type Entry, listEntries, matchesWrite, sentWrites, withoutUnsent } from "../writes.js";
import { OWN_FAULT } from "./trial.js";

/** No other frame or badge mends these. */
const WHOLE_PICTURE = /^(REVIEW_(TWIN_PICTURES|SPINNER)|SECRET_VISIBLE|REDACT_NO_MATCH|PAGE_BLANK)$/;

/** Turns what went wrong with our own additions into findings, from which the next draft is composed. */
export class Mender {
  /** The requests that were put on the list of writes or taken off it. */
  private readonly changed = new Set<string>();
  private readonly offset: number;

  constructor(
    private readonly scope: CompositionScope,
    private readonly findings: Findings,
  ) {
    this.offset = scope.insertion?.afterStep ?? 0;
  }

  mend(chapter: Chapter, composition: Composition, { record, problems }: Partial<Replay>): void {
    for (const problem of problems ?? []) this.rejectAddition(chapter, composition, problem);
    const writes = record?.traffic.writes.filter(({ step }) => this.offset === 0 || step > this.offset) ?? [];
    const has = (code: string): boolean => !!problems?.some((problem) => problem.code === code);
    if (has("WRITE_UNEXPECTED")) this.allowStopped(composition, writes);
    else if (has("WRITE_MISSING")) this.dropUnsent(composition, writes);
    else if (has("WRITE_BLOCKED")) {
      // Without a reset every write is stopped. The window may have closed before the user's own was seen.
      const listed = listEntries(composition.writes ?? "none");
      this.allowStopped(
        composition,
        writes.filter((write) => !listed.some((entry) => matchesWrite(entry, write))),
      );
    }
  }

  /** What the user should know of the writes that the replays disagreed about. */
  warnings(chapter: Chapter): Problem[] {
    if (this.changed.size === 0) return [];
    const requests = [...this.changed].join(", ");
    const result =
      this.findings.writes === "irregular" && chapter.writes === undefined
        ? "so the chapter does not limit its writes"
        : "and `writes` follows the replay";
    const message = `The recording and the replay differ in whether they send ${requests}, ${result}. If that is no part of the task, put it under \`reads\` or \`block\` in manual.yaml.`;
    return [warning("DRAFT_DOUBTFUL", message, { ...chapter.origin.at("writes"), chapter: chapter.id })];
  }

  private rejectAddition(
    chapter: Chapter,
    { steps }: Composition,
    { code, severity, step: number = 0, line }: Problem,
  ): void {
    const own = steps[number - this.offset - 1];
    if (!own?.added || !OWN_FAULT.test(code) || (severity === "warning" && code !== "REVIEW_SMALL_PRINT"))
      return;
    const { step, source } = own;
    if (!isKind(step, "capture")) {
      this.findings.reject(source, step);
      return;
    }
    const annotation = step.annotate?.find(
      (_, index) => chapter.origin.at("steps", number - 1, "annotate", index).line === line,
    );
    // A field may lie outside what seemed to be its form.
    const part = code === "TARGET_OUT_OF_FRAME" ? (step.clip ?? annotation) : (annotation ?? step.clip);
    if (part || severity === "error")
      this.findings.reject(source, WHOLE_PICTURE.test(code) ? PICTURE : (part ?? PICTURE));
  }

  private allowStopped({ writes: listed, steps }: Composition, writes: Write[]): void {
    const lastAction = this.offset + 1 + steps.findLastIndex(({ step }) => isKind(step, "operate"));
    let entries = listEntries(listed ?? "none");
    for (const stopped of writes.filter(({ outcome }) => outcome === "stopped")) {
      const next = allowWrite(entries, stopped, sentWrites(writes), this.scope.recording.secrets);
      // A deletion that the user did not send means that the replay has worked another control.
      const isStray =
        stopped.method === "DELETE" && stopped.step < lastAction && next.length > entries.length;
      if (!isStray) entries = next;
    }
    this.change(listEntries(listed ?? "none"), entries);
  }

  private dropUnsent({ writes: listed }: Composition, writes: Write[]): void {
    const { recording } = this.scope;
    const writer = findLastWriter(recording);
    const changes = changesAt(recording, this.findings, writer);
    const own = sentWrites(recording.steps[writer]?.writes ?? []);
    const entries = listEntries(listed ?? "none");
    const sentAny = entries.some(
      (entry) =>
        own.some((write) => matchesWrite(entry, write)) && writes.some((write) => matchesWrite(entry, write)),
    );
    const typed = recording.steps[writer]?.step.action === "fill";
    // Without any write of the task's last action, the replay has not done the task, whatever the screen says.
    const required = (sentAny || typed) && missedByReplay(changes).length === 0 ? [] : own;
    this.change(entries, withoutUnsent(entries, sentWrites(writes), required));
  }

  private change(before: Entry[], after: Entry[]): void {
    const [shorter, longer] = before.length < after.length ? [before, after] : [after, before];
    const differing = longer.filter(({ request }) => !shorter.some((each) => each.request === request));
    const requests = shorter.length === longer.length ? [] : differing.map(({ request }) => request);
    const isIrregular = requests.some((request) => this.changed.has(request));
    for (const request of requests) this.changed.add(request);
    this.findings.writes = isIrregular ? "irregular" : after.length > 0 ? after : "none";
  }
}

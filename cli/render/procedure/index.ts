import { definitionFor, isKind } from "../../manifest/actions/index.js";
import { appEdition, type Edition, inLocale } from "../../manifest/edition.js";
import type { Chapter } from "../../manifest/project.js";
import type { ManualFile } from "../../manifest/schema/manual.js";
import type { SentenceKey } from "../../manifest/sentence-keys.js";
import { resolveUrl, toPublicAddresses } from "../../record/addresses.js";
import type { ChapterRecord } from "../../record/record.js";
import { recordedStep } from "../../record/step-ids.js";
import { controlAt, withCorrectedNames } from "./controls.js";
import type { PerformedStep, Procedure, ProcedureStep } from "./model.js";
import { joinSteps } from "./paths.js";
import { followUps, keyName, stepValue } from "./values.js";
import { chooseVerbs } from "./verbs.js";

export { controlAt, markName } from "./controls.js";
export type * from "./model.js";

interface Source {
  manual: ManualFile;
  chapter: Chapter;
  edition: Edition;
  record: ChapterRecord;
}

/** What a run saw of a chapter, as the steps that a reader follows. Give it a chapter from `fillWording`. */
export function buildProcedure(
  manual: ManualFile,
  chapter: Chapter,
  edition: Edition,
  recorded: ChapterRecord,
): Procedure {
  const record = withPublicAddresses(recorded, manual);
  const source = { manual, chapter, edition, record };
  const planned = chapter.plan.flatMap((each) => {
    const found = recordedStep(record, each);
    return found ? { ...each, record: found } : [];
  });
  const performed = withCorrectedNames(planned, edition);
  const single = performed.flatMap((each) => toProcedureStep(each, performed, source) ?? []);
  const steps = joinSteps(single, performed).map((step, index) => ({ ...step, number: index + 1 }));
  return { start: findStart(performed, source), steps, performed };
}

function withPublicAddresses(record: ChapterRecord, { app: { publicUrl } }: ManualFile): ChapterRecord {
  const { home } = record;
  if (!publicUrl || !home) return record;
  const convert = (value: unknown): unknown => {
    if (typeof value === "string") return toPublicAddresses(value, home, publicUrl);
    if (Array.isArray(value)) return value.map(convert);
    if (typeof value !== "object" || value === null || value instanceof Uint8Array) return value;
    return Object.fromEntries(
      Object.entries(value).map(([key, part]) => [
        key,
        key === "screen" && typeof part === "object" ? part : convert(part),
      ]),
    );
  };
  return { ...record, steps: convert(record.steps) as ChapterRecord["steps"] };
}

/** An address of the app as the reader types it: whole when the manual knows where readers find the app. */
function readerAddress(written: string, { manual, record: { home } }: Source): string {
  const { publicUrl } = manual.app;
  if (!publicUrl || !home) return written;
  return toPublicAddresses(resolveUrl(home.replace(/\?[^#]*/, ""), written), home, publicUrl).replace(
    /%E2%80%A6/g,
    "…",
  );
}

function findStart(performed: PerformedStep[], source: Source): Procedure["start"] {
  const { manual, chapter, edition, record } = source;
  const first = performed.find(
    ({ step, record }) => record.names || record.screen || isKind(step, "navigate"),
  );
  if (!first || isKind(first.step, "navigate")) return undefined;
  const path = startPath(inLocale(chapter.start, appEdition(edition)), record.start);
  const isWeb =
    (manual.app.mode ?? "web") === "web" && (manual.app.publicUrl || !manual.app.url?.startsWith("file:"));
  const address = isWeb && path !== undefined ? readerAddress(path, source) : "";
  // The front page goes without saying, and an address on this machine is not the reader's.
  const isUseful = !/^\/?$|\[redacted\]|^file:|^https?:\/\/(localhost|127\.|\[::1\])/.test(address);
  return { screen: first.record.names?.screen || undefined, address: isUseful ? address : undefined };
}

/**
 * The Record's route has had its secrets taken out, and has no query. One that is written in the chapter is kept if it
 * is plainly no secret; without it, the address would lead to another screen.
 */
function startPath(written: string | undefined, route: string): string | undefined {
  if (written === undefined) return "/";
  const [, origin = "", query = ""] = /^(https?:\/\/[^/?#]*)?[^?]*(\?[^#]*)?/.exec(written) ?? [];
  const isPlain = /^(\?|&?(?!\w*(token|key|secret|pass|auth|code|sig))\w+=[\w-]{0,16})*$/i.test(query);
  if (!isPlain || /[@$]/.test(origin)) return undefined;
  return origin + (/#.*\?/.test(written) ? route + query : route.replace(/#|$/, (hash) => query + hash));
}

function toProcedureStep(
  current: PerformedStep,
  performed: PerformedStep[],
  source: Source,
): ProcedureStep | undefined {
  const { via } = current;
  // A `use` with a `say` speaks once for its whole flow, and its {label} is the last one that the flow used.
  const sources =
    via?.say === undefined
      ? [current]
      : performed.filter((other) => other.via === via && other.number === current.number);
  const subject = sources.findLast(({ record }) => record.screen) ?? current;
  const { step, record } = subject;
  const say = via?.say ?? step.say;
  if (say === false || inLocale(say, source.edition)?.trim() === "" || sources[0] !== current)
    return undefined;
  const sentence = definitionFor(step).sentence?.key as SentenceKey | undefined;
  if (say === undefined && (!sentence || record.skipped)) return undefined;
  const control = controlAt(record);
  const value = stepValue(subject, appEdition(source.edition));
  if (value?.kind === "text" && isKind(step, "navigate"))
    value.texts = value.texts.map((url) => readerAddress(url, source));
  const texts = value && "texts" in value ? value.texts : [];
  const secret = record.secret || texts.some((text) => text.includes("[redacted]"));
  const { method, example } = record;
  const modifiers: string[] = Reflect.get(step, "modifiers") ?? [];
  const toMain = "window" in step && step.window === "main";
  return {
    number: 0,
    stepIds: sources.flatMap(({ id }) => id ?? []),
    sources,
    verbs: toMain
      ? ["switchToMain"]
      : sentence
        ? chooseVerbs({ sentence, control, texts, secret, method, example, touch: source.edition.touch })
        : [],
    say: inLocale(say, source.edition),
    controls: control ? [control] : [],
    value,
    heldKeys: modifiers.length > 0 ? keyName(modifiers.join("+")) : undefined,
    followUps: followUps(subject, control),
  };
}

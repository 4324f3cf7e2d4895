import { diffArrays } from "diff";
import { isKind } from "../manifest/actions/index.js";
import type { Project } from "../manifest/project.js";
import { outputPath } from "../output/files/ledger.js";
import { textsToCompare } from "../record/compare/page-text.js";
import { fromRoot } from "../record/format.js";
import type { LockEntry } from "../record/lock.js";
import type { ChapterRecord, Shot } from "../record/record.js";
import { differsOnlyInRemembered } from "../record/remembered.js";
import { stableText } from "../record/stable.js";
import { readRecord } from "../record/store.js";
import { type OutputFile, renderChapter } from "../render/files.js";
import { drawShot } from "../render/picture.js";
import { sharedSecrets } from "../secrets/shared.js";
import { compareMedia } from "./against-media.js";
import type { Comparison, Drift, DriftSite } from "./drift.js";
import { quoted } from "./messages.js";
import { describeChange, findChange, type PicturePair, published, publishedPicture } from "./picture-pair.js";

export interface OutputComparison {
  /** What to report when the lock shows no cause. */
  drifts: Drift[];
  comparisons: Comparison[];
  /** By name. `unknown`: there is no earlier picture to compare with. */
  pictures: Map<string, "same" | "changed" | "unknown">;
  /** What the page that a run would write has in bold or in quotes, where an author names a control. */
  quoted: string[];
}

/** The picture as the last run on this machine drew it. */
async function recorded(project: Project, { chapter, edition, planned }: DriftSite, shot: Shot) {
  const stored = await readRecord(project, chapter, edition, { pictures: true });
  if (stored.status === "missing" || !isKind(planned?.step, "capture")) return undefined;
  const old = stored.record.steps.find((step) => step.shot?.name === shot.name)?.shot;
  return old && (await drawShot(project, planned.step, old)).png;
}

async function pageDrift(
  project: Project,
  page: OutputFile | undefined,
  job: DriftSite,
  locked: LockEntry,
  remembered?: string[],
): Promise<Drift[]> {
  const old = page && (await published(project, page));
  if (!old) return [];
  // Git may have changed the line ends, and dates and generated ids are as unstable here as in the lock.
  const plain = (text: string) => stableText(text.replaceAll("\r\n", "\n"));
  const [before, after] = textsToCompare(new TextDecoder().decode(old), String(page.content), locked).map(
    plain,
  ) as [string, string];
  const comparator = (was: string, now: string) =>
    was === now || differsOnlyInRemembered(was, now, remembered);
  const parts = diffArrays(before.split("\n"), after.split("\n"), { comparator });
  const first = (side: "added" | "removed") =>
    parts.flatMap((part) => (part[side] ? part.value : [])).find((line) => line.trim());
  const [was, now] = [first("removed"), first("added")];
  if (!was && !now) return [];
  // After a `redact` is added, the published line may hold the secret.
  const secret =
    now?.includes("redacted") ||
    sharedSecrets(project)
      .secretsFor(job.edition)
      .shownIn(was ?? "");
  const words = [
    was && (secret ? "has a line" : `says ${quoted(was)}`),
    now && `${was ? "where a run would write" : "lacks"} ${quoted(now)}`,
  ];
  const detail = `${fromRoot(project.root, outputPath(project, page.path))} ${words.filter(Boolean).join(" ")}`;
  return [{ code: "PAGE_CHANGED", cause: job.chapter.id, detail, place: { ...job, below: ["title"] } }];
}

function findQuoted(page: OutputFile | undefined): string[] {
  const text = String(page?.content ?? "").replace(/\\(?=\W)/g, "");
  return [...text.matchAll(/\*\*(.+?)\*\*|[“"「](.+?)[”"」]/g)].map(
    ([, bold, inQuotes]) => bold ?? inQuotes ?? "",
  );
}

/** Compares what a run would publish with what is published. A clone may have none of that. */
export async function compareOutput(
  project: Project,
  record: ChapterRecord,
  job: DriftSite,
  locked: LockEntry,
): Promise<OutputComparison> {
  const [page, ...pictures] = await renderChapter(project, job.chapter, job.edition, record);
  const found: OutputComparison = {
    drifts: await pageDrift(project, page, job, locked, record.remembered),
    comparisons: [],
    pictures: new Map(),
    quoted: findQuoted(page),
  };
  const media = await compareMedia(project, record, job, pictures);
  for (const pair of [...(await pairShots(project, record, job, pictures)), ...media.pairs]) {
    const { name, place, before, after } = pair;
    // A chapter's frames share a name, and one that has changed says enough.
    if (found.pictures.get(name) === "changed") continue;
    const change = await findChange(pair);
    found.pictures.set(name, before ? (change ? "changed" : "same") : "unknown");
    if (!change) continue;
    found.comparisons.push({ place, before, after, change });
    const cause = place.pictured ? name : `${job.chapter.id} steps`;
    found.drifts.push({ code: "PIXELS_CHANGED", cause, detail: describeChange(change), place });
  }
  // What needs a run needs a build after it anyway.
  if (found.drifts.length === 0) found.drifts = media.drifts;
  return found;
}

async function pairShots(
  project: Project,
  record: ChapterRecord,
  job: DriftSite,
  files: OutputFile[],
): Promise<PicturePair[]> {
  const pairs: PicturePair[] = [];
  for (const [index, planned] of job.chapter.plan.entries()) {
    const shot = record.steps[index]?.shot;
    const file = files.find(({ path }) => path.endsWith(`/${shot?.name}.png`));
    if (!shot || !file) continue;
    const place = { ...job, planned, pictured: true };
    const before = (await publishedPicture(project, file)) ?? (await recorded(project, place, shot));
    pairs.push({ name: shot.name, place, before, after: file.content as Uint8Array, taken: shot });
  }
  return pairs;
}

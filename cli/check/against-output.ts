import { readFile } from "node:fs/promises";
import { diffArrays } from "diff";
import { isKind } from "../manifest/actions/index.js";
import type { Project } from "../manifest/project.js";
import { outputPath } from "../output/files/ledger.js";
import { boundingBox, fractionInside, padBox } from "../record/boxes.js";
import { fromRoot } from "../record/format.js";
import type { LockEntry } from "../record/lock.js";
import { textsToCompare } from "../record/page-text.js";
import type { ChapterRecord, Shot } from "../record/record.js";
import { differsOnlyInRemembered } from "../record/remembered.js";
import { stableText } from "../record/stable.js";
import { readRecord } from "../record/store.js";
import { type OutputFile, renderChapter } from "../render/files.js";
import { drawShot } from "../render/picture.js";
import type { Box } from "../report/problem.js";
import { sharedSecrets } from "../secrets/shared.js";
import type { Comparison, Drift, DriftSite } from "./drift.js";
import { quoted } from "./messages.js";
import { comparePixels, isPng, type PixelChange } from "./pixels.js";

export interface OutputComparison {
  /** What to report when the lock shows no cause. */
  drifts: Drift[];
  comparisons: Comparison[];
  /** By name. `unknown`: there is no earlier picture to compare with. */
  pictures: Map<string, "same" | "changed" | "unknown">;
  /** What the page that a run would write has in bold or in quotes, where an author names a control. */
  quoted: string[];
}

function published(project: Project, { path }: OutputFile): Promise<Buffer | undefined> {
  return readFile(outputPath(project, path)).catch(() => undefined);
}

/** The picture as the last run on this machine drew it. */
async function recorded(project: Project, { chapter, edition, planned }: DriftSite, shot: Shot) {
  const stored = await readRecord(project, chapter, edition, { pictures: true });
  if (stored.status === "missing" || !isKind(planned?.step, "capture")) return undefined;
  const old = stored.record.steps.find((step) => step.shot?.name === shot.name)?.shot;
  return old && (await drawShot(project, planned.step, old)).png;
}

/** Changed patches reach a little beyond the text that caused them. */
function showsOnlyRemembered(
  { resized, regions }: PixelChange,
  { varying = [], crop, scale }: Shot,
): boolean {
  const lines = varying.map((box) => padBox(box, 16));
  const covered = ({ x, y, width, height }: Box): boolean => {
    const region = {
      x: crop.x + x / scale,
      y: crop.y + y / scale,
      width: width / scale,
      height: height / scale,
    };
    const touched = lines.filter((line) => fractionInside(region, line) > 0);
    return touched.length > 0 && fractionInside(region, boundingBox(touched)) > 0.99;
  };
  return !resized && regions.every(covered);
}

function describeChange({ before, after, resized, regions }: PixelChange): string {
  if (resized)
    return `is now ${after.width} × ${after.height} pixels, and was ${before.width} × ${before.height}`;
  const parts = regions.map(({ x, y, width, height }) => {
    if (width * height > (after.width * after.height) / 3) return "throughout";
    const third = (middle: number, whole: number) => Math.min(2, Math.floor((3 * middle) / whole));
    const row = ["top", "", "bottom"][third(y + height / 2, after.height)];
    const column = ["left", "", "right"][third(x + width / 2, after.width)];
    return row || column ? `at the ${`${row} ${column}`.trim()}` : "in the middle";
  });
  const places = [...new Set(parts)];
  const where = places.length > 2 || places.includes("throughout") ? "throughout" : places.join(" and ");
  return `looks different ${where}`;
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
  for (const [index, planned] of job.chapter.plan.entries()) {
    const shot = record.steps[index]?.shot;
    const file = pictures.find(({ path }) => path.endsWith(`/${shot?.name}.png`));
    if (!shot || !file) continue;
    const place = { ...job, planned, pictured: true };
    const old = await published(project, file);
    // Git LFS leaves a line of text in place of a picture that it has not fetched.
    const before = old && (await isPng(old)) ? old : await recorded(project, place, shot);
    const after = file.content as Uint8Array;
    const change = before && (await comparePixels(before, after, shot.scale));
    const changed = change && !showsOnlyRemembered(change, shot);
    found.pictures.set(shot.name, before ? (changed ? "changed" : "same") : "unknown");
    if (!changed) continue;
    found.comparisons.push({ place, before, after, change });
    found.drifts.push({ code: "PIXELS_CHANGED", cause: shot.name, detail: describeChange(change), place });
  }
  return found;
}

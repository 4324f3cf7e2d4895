import { frameLevel, hasMedia } from "../manifest/media.js";
import type { Project } from "../manifest/project.js";
import { findOutdatedMedia } from "../output/build-media.js";
import { fromRoot } from "../record/format.js";
import type { ChapterRecord, StepFrame } from "../record/record.js";
import { readRecord } from "../record/store.js";
import type { OutputFile } from "../render/files.js";
import { mediaFormats } from "../render/media/formats.js";
import { picturedFrame, stepPictureName } from "../render/media/step-pictures.js";
import { buildStoryboard, type Storyboard } from "../render/media/storyboard.js";
import { drawFrame, framePng } from "../render/picture.js";
import type { Drift, DriftSite } from "./drift.js";
import { type PicturePair, publishedPicture } from "./picture-pair.js";

interface MediaComparison {
  pairs: PicturePair[];
  /** Of files that `build` made from other words or an earlier run. */
  drifts: Drift[];
}

/** What to compare of a chapter's step pictures, video, walkthrough and tour. `files` are those that a run would write. */
export async function compareMedia(
  project: Project,
  record: ChapterRecord,
  job: DriftSite,
  files: OutputFile[],
): Promise<MediaComparison> {
  const { chapter, edition } = job;
  const level = frameLevel(project.manual, chapter);
  if (!level && !hasMedia(project.manual, chapter, "tour")) return { pairs: [], drifts: [] };
  const stored = await readRecord(project, chapter, edition, { pictures: level !== undefined });
  const last = stored.status === "fresh" ? stored.record : undefined;
  const now = buildStoryboard(project, chapter, edition, record);
  const before = last && buildStoryboard(project, chapter, edition, last);
  const pairs = [
    ...(await pairStepPictures(now, before, job, files)),
    ...(level === "all" ? pairFrames(record, last, job) : []),
  ];
  // Without a Record only the words can be compared, and not even those where each run has a value of its own.
  const story = before ?? (record.remembered ? undefined : now);
  return { pairs, drifts: story ? findOutdatedFiles(story, before ? "all" : "words", job) : [] };
}

async function pairStepPictures(
  { project, id, steps }: Storyboard,
  before: Storyboard | undefined,
  job: DriftSite,
  files: OutputFile[],
): Promise<PicturePair[]> {
  const pairs: PicturePair[] = [];
  for (const [index, step] of steps.entries()) {
    const [name, frame] = [stepPictureName(id, step), picturedFrame(step)];
    const file = files.find(({ path }) => path.endsWith(`/images/${name}.png`));
    if (!frame || !file) continue;
    const recorded = picturedFrame(before?.steps[index] ?? { sources: [] });
    pairs.push({
      name,
      place: { ...job, planned: step.sources[0] },
      before:
        (await publishedPicture(project, file)) ?? (recorded && (await drawFrame(project, recorded)).png),
      after: file.content as Uint8Array,
      taken: frame,
    });
  }
  return pairs;
}

/** A video is lossy, so its frames are compared with those of the last run on this machine. */
function pairFrames(record: ChapterRecord, last: ChapterRecord | undefined, job: DriftSite): PicturePair[] {
  const whole = (frame: StepFrame) => ({
    ...frame,
    crop: { x: 0, y: 0, width: frame.width, height: frame.height },
  });
  return record.steps.flatMap(({ frames = [] }, index) =>
    frames.map((frame, place) => {
      const old = last?.steps[index]?.frames?.[place];
      return {
        name: `${job.chapter.id} frames`,
        place: { ...job, planned: job.chapter.plan[index] },
        before: old && framePng(old),
        after: framePng(frame),
        taken: whole(frame),
      };
    }),
  );
}

function findOutdatedFiles(story: Storyboard, part: "all" | "words", job: DriftSite): Drift[] {
  const { project, id } = story;
  return findOutdatedMedia(story, part)
    .filter(({ format }) => hasMedia(project.manual, job.chapter, mediaFormats[format].key))
    .map(({ format, path }) => ({
      code: "PAGE_CHANGED",
      cause: `${id} built`,
      detail: fromRoot(project.root, path),
      format,
      place: { ...job, below: ["title"] },
    }));
}

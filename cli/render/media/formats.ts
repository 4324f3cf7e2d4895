import type { Browser } from "playwright";
import { belongsTo, type Edition } from "../../manifest/edition.js";
import { hasMedia, type MediaKey } from "../../manifest/media.js";
import type { Project } from "../../manifest/project.js";
import type { Storyboard } from "./storyboard.js";

type Content = Uint8Array | string;

export interface MediaDefinition {
  /** The key that turns it on for a chapter. */
  key: MediaKey;
  folder: string;
  /** Of a chapter's files. The first is the one that a reader opens. */
  extensions: [string, ...string[]];
  /** Made only when `--to` names it. */
  onRequest?: boolean;
  /** The web page and the site link to it, so it is built with them. */
  linked?: boolean;
  /** The content of each of a chapter's files. `browser` is launched on the first call. */
  write(story: Storyboard, browser: () => Promise<Browser>): Promise<Content[]>;
  /** By name, the files that all chapters share. */
  shared?(): Promise<Record<string, Content>>;
}

/** The formats that have files for each chapter. A writer is imported only when a chapter asks for it. */
const definitions = {
  video: {
    key: "video",
    folder: "videos",
    extensions: ["mp4", "vtt"],
    linked: true,
    write: async (story, browser) => (await import("../video/index.js")).writeVideo(story, await browser()),
  },
  gif: {
    key: "video",
    folder: "videos",
    extensions: ["gif"],
    onRequest: true,
    write: async (story, browser) => [
      await (await import("../video/index.js")).writeGif(story, await browser()),
    ],
  },
  walkthrough: {
    key: "walkthrough",
    folder: "walkthroughs",
    extensions: ["html"],
    linked: true,
    write: async (story) => [await (await import("../walkthrough/index.js")).writeWalkthrough(story)],
  },
  tour: {
    key: "tour",
    folder: "tours",
    extensions: ["json"],
    write: async (story) => [(await import("../tour/index.js")).writeTour(story)],
    shared: async () => ({ "player.js": await (await import("../html/shell.js")).asset("tour-player.js") }),
  },
} satisfies Record<string, MediaDefinition>;

export type MediaFormat = keyof typeof definitions;
export const mediaFormats: Record<MediaFormat, MediaDefinition> = definitions;

/** A chapter's files, from its edition's folder. */
export function mediaFiles(format: MediaFormat, id: string): string[] {
  const { folder, extensions } = mediaFormats[format];
  return extensions.map((extension) => `${folder}/${id}.${extension}`);
}

export function mediaGroup(format: MediaFormat, edition: Pick<Edition, "name">): string {
  return `build:${format}:${edition.name}`;
}

/** Whether a file of these formats belongs to a chapter that has left the edition, or no longer asks for it. */
export function isUnwantedMedia(project: Project, edition: Edition, path: string, group: string): boolean {
  const format = (Object.keys(mediaFormats) as MediaFormat[]).find(
    (each) => mediaGroup(each, edition) === group,
  );
  // A chapter with an error is not among the chapters, and its files should stay.
  if (!format || project.broken.length > 0) return false;
  const { key, extensions } = mediaFormats[format];
  const wanting = project.chapters.filter(
    (chapter) => belongsTo(chapter, edition) && hasMedia(project.manual, chapter, key),
  );
  if (!extensions.some((extension) => path.endsWith(`.${extension}`))) return wanting.length === 0;
  return !wanting.some(({ id }) => mediaFiles(format, id).some((file) => path === `${edition.name}/${file}`));
}

import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import { unescape as unescapeUrl } from "node:querystring";
import type { Image, PhrasingContent, Root } from "mdast";
import sharp from "sharp";
import type { Project } from "../../manifest/project.js";
import { fail, type ProblemDetails } from "../../report/problem.js";
import { liftBlocks, rewrite } from "./rewrite.js";
import { type Figure, oneLine, type Picture, text } from "./tree.js";
import { linked } from "./wording.js";

/** A picture that the author supplies, as a PNG. A vector picture is drawn at `vectorScale` times its size. */
export async function readImage(
  project: Project,
  file: string,
  where: ProblemDetails,
  vectorScale = 2,
): Promise<Omit<Picture, "name">> {
  try {
    const image = sharp(await readFile(resolve(project.root, file)), {
      autoOrient: true,
      density: 72 * vectorScale,
    });
    const scale = (await image.metadata()).format === "svg" ? vectorScale : 1;
    const { data, info } = await image.png().toBuffer({ resolveWithObject: true });
    return { png: data, width: info.width, height: info.height, scale };
  } catch (cause) {
    const { code, message } = cause as NodeJS.ErrnoException;
    const reason = code === "ENOENT" ? "there is no such file in the project folder" : message;
    return fail(
      "IMAGE_UNREADABLE",
      `Cannot read the picture ${file}: ${reason}. Supply a PNG, JPEG, WebP, GIF or SVG file.`,
      where,
    );
  }
}

/**
 * Turns each `![alt](file)` of the wording into a figure. One on the web, or inside a link, heading or table,
 * becomes a link: a finished manual makes no request.
 */
export async function showImages(
  project: Project,
  body: Root,
  where: { chapter: string; file: string },
): Promise<Picture[]> {
  const local: Image[] = [];
  rewrite(body, (node, parent) => {
    if (node.type !== "image") return undefined;
    const words = [text(node.alt || node.url)];
    if (parent.type === "link") return words;
    if (parent.type !== "paragraph" || /^(\w+:|\/\/)/.test(node.url)) return linked(node.url, words);
    local.push(node);
    return undefined;
  });
  const figures = new Map<PhrasingContent, Figure[]>();
  for (const [index, node] of local.entries()) {
    const drawn = await readImage(project, unescapeUrl(node.url), where);
    const picture = { ...drawn, name: `${where.chapter}.image-${index + 1}` };
    const caption = oneLine(node.title ?? "") || undefined;
    const alt = oneLine(node.alt || node.url);
    figures.set(node, [
      { type: "figure", picture, alt, caption, subject: caption ?? alt, legend: [], badges: [] },
    ]);
  }
  liftBlocks(body, (node) => figures.get(node));
  return [...figures.values()].flat().map((figure) => figure.picture);
}

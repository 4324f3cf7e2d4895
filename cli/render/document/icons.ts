import type { Root } from "mdast";
import sharp from "sharp";
import { hashContent } from "../../record/hash.js";
import { rewrite } from "./rewrite.js";
import type { IconNode, Page } from "./tree.js";

/** In pixels: an icon in a Markdown page is about as high as a line of text. */
const FILE_HEIGHT = 20;

/** Names the icons of a page, one name for each picture, and gives their files. */
export function nameIcons(body: Root, chapter: string): Promise<NonNullable<Page["icons"]>> {
  const byContent = new Map<string, IconNode>();
  rewrite(body, (node) => {
    if (node.type !== "icon") return undefined;
    const content = hashContent(node.png);
    const name = byContent.get(content)?.name ?? `${chapter}.icon-${byContent.size + 1}`;
    byContent.set(content, { ...node, name });
    return [{ ...node, name }];
  });
  return Promise.all(
    [...byContent.values()].map(async ({ name, png }) => ({
      name,
      png: await sharp(png).resize({ height: FILE_HEIGHT }).png().toBuffer(),
    })),
  );
}

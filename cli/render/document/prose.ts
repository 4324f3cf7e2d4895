import type { BlockContent, Heading, PhrasingContent, Root } from "mdast";
import { toString as plainText } from "mdast-util-to-string";
import { createRoot, fillIn, liftBlocks, rewrite } from "./rewrite.js";
import { type Figure, text } from "./tree.js";
import { parseWording } from "./wording.js";

/** What a prose file may cite. */
export interface Citable {
  title: string;
  figures: Map<string, Figure>;
  legends: Map<string, string>;
  /** The numbered steps, with every picture but those that the prose places itself. */
  steps(placed: Set<Figure>): BlockContent[];
}

const BLOCK = /\{\{\s*(steps|screenshot:[^{}]+?)\s*\}\}/g;
const LEGEND = /\{\{\s*legend\.([^{}]+?)\s*\}\}/g;

export function fillProse(markdown: string, { title, figures, legends, steps }: Citable): Root {
  const root = createRoot(parseWording(markdown.replace(/^\ufeff?(---\r?\n(\w+:.*\r?\n)+---\r?\n)?/, "")));
  const [first] = root.children;
  if (first?.type === "heading" && first.depth === 1 && plainText(first) === title) root.children.shift();

  // Blocks are marked before anything is filled in, so that a legend that reads {{steps}} stays text.
  const citations = new Map<PhrasingContent, Figure | "steps">();
  fillIn(root, BLOCK, (name) => {
    const cited = name === "steps" ? name : figures.get(name.replace("screenshot:", "").trim());
    const marker: PhrasingContent = { type: "inlineCode", value: `{{${name}}}` };
    if (cited) citations.set(marker, cited);
    return cited && marker;
  });
  fillIn(root, LEGEND, (key) => (legends.has(key) ? text(legends.get(key) ?? "") : undefined));

  // One that is cited where no picture can stand, such as in a heading, stays among the steps.
  const placed = new Set<Figure>();
  rewrite(root, (node, parent) => {
    const cited = parent.type === "paragraph" ? citations.get(node as PhrasingContent) : undefined;
    if (cited && cited !== "steps") placed.add(cited);
    return undefined;
  });
  const citedBlocks = (node: PhrasingContent) => {
    const cited = citations.get(node);
    return cited === "steps" ? steps(placed) : cited && [cited];
  };
  liftBlocks(root, citedBlocks);
  return root;
}

/** The chapter's title is the one heading of depth 1, and no level below it is skipped. */
export function nestHeadings(body: Root): void {
  const open: number[] = [];
  rewrite(body, (node) => {
    if (node.type !== "heading") return undefined;
    while ((open.at(-1) ?? 0) >= node.depth) open.pop();
    open.push(node.depth);
    return [{ ...node, depth: Math.min(6, open.length + 1) as Heading["depth"] }];
  });
}

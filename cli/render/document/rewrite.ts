import type { BlockContent, Nodes, Paragraph, Parent, PhrasingContent, Root, RootContent } from "mdast";
import { toString as plainText } from "mdast-util-to-string";
import { text } from "./tree.js";

export function createRoot(children: RootContent[]): Root {
  return { type: "root", children };
}

/** A tree that can be rewritten without harm to the original. Leaves, and so pictures, are shared. */
export function copyTree<Tree extends Nodes>(tree: Tree): Tree {
  return "children" in tree ? { ...tree, children: tree.children.map(copyTree) } : tree;
}

/** Replaces nodes in place, children first. What `replace` gives is not looked at again. */
export function rewrite(
  tree: Parent,
  replace: (node: Nodes, parent: Parent) => RootContent[] | undefined,
): void {
  tree.children = tree.children.flatMap((node) => {
    if ("children" in node) rewrite(node, replace);
    return replace(node, tree) ?? node;
  });
}

/**
 * Fills the placeholders that `pattern` finds, with their name as its one group. This is done on the tree,
 * after parsing, so that nothing from the screen is ever read as Markdown.
 */
export function fillIn(
  tree: Parent,
  pattern: RegExp,
  lookUp: (name: string) => PhrasingContent | undefined,
): void {
  rewrite(tree, (node, parent) => {
    if (node.type !== "text") return undefined;
    const parts: PhrasingContent[] = [];
    let from = 0;
    for (const { 0: whole, 1: name = "", index } of node.value.matchAll(pattern)) {
      const filling = lookUp(name);
      if (!filling) continue;
      parts.push(
        text(node.value.slice(from, index)),
        filling.type === parent.type ? text(plainText(filling)) : filling,
      );
      from = index + whole.length;
    }
    return [...parts, text(node.value.slice(from))].filter((part) => plainText(part) !== "");
  });
}

/** Parts each paragraph where it holds a node that stands for blocks, and puts those blocks between the parts. */
export function liftBlocks(
  tree: Parent,
  toBlocks: (node: PhrasingContent) => BlockContent[] | undefined,
): void {
  rewrite(tree, (whole) => {
    if (whole.type !== "paragraph") return undefined;
    const parts: BlockContent[] = [];
    let run: PhrasingContent[] = [];
    for (const node of whole.children) {
      const blocks = toBlocks(node);
      if (blocks) parts.push(...trimmed(whole, run), ...blocks);
      run = blocks ? [] : [...run, node];
    }
    return [...parts, ...trimmed(whole, run)];
  });
}

function trimmed(whole: Paragraph, run: PhrasingContent[]): BlockContent[] {
  const [first, last] = [run[0], run.at(-1)];
  if (first?.type === "text") first.value = first.value.trimStart();
  if (last?.type === "text") last.value = last.value.trimEnd();
  return run.some((node) => node.type === "image" || plainText(node)) ? [{ ...whole, children: run }] : [];
}

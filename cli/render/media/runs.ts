import type { ElementContent } from "hast";
import { h } from "hastscript";
import type { Nodes } from "mdast";
import type { TextRun } from "./text.js";

const HOLDS_BLOCKS = ["root", "blockquote", "list", "listItem", "table", "callout"];

/** Wording for a caption. Links become their words, and pictures are left out. */
export function toRuns(node: Nodes, style?: TextRun["style"]): TextRun[] {
  if (node.type === "text") return [{ text: node.value.replaceAll("\n", " "), style }];
  if (node.type === "inlineCode" || node.type === "code") return [{ text: node.value, style: "code" }];
  if (node.type === "break") return [{ text: "\n" }];
  if (node.type === "icon") return [{ text: node.alt, style }];
  if (!("children" in node)) return [];
  const inner =
    node.type === "strong" || node.type === "heading" ? "strong" : node.type === "emphasis" ? "em" : style;
  const separator = HOLDS_BLOCKS.includes(node.type) ? "\n" : node.type === "tableRow" ? " · " : "";
  const parts = withoutNamedIcons(node.children).map((child) => toRuns(child, inner));
  return parts
    .filter((runs) => runs.length > 0)
    .flatMap((runs, index) => (separator && index > 0 ? [{ text: separator }, ...runs] : runs));
}

/** An icon that follows its control's name adds nothing where the control itself is pointed at. */
function withoutNamedIcons(nodes: Nodes[]): Nodes[] {
  const followsName = (index: number): boolean => {
    const [name, space, icon] = [nodes[index - 2], nodes[index - 1], nodes[index]];
    return icon?.type === "icon" && space?.type === "text" && space.value === " " && name?.type === "strong";
  };
  return nodes.filter((_, index) => !followsName(index) && !followsName(index + 1));
}

export function runElements(runs: TextRun[]): ElementContent[] {
  return runs.map(({ text, style }) => (style ? h(style, h("bdi", text)) : { type: "text", value: text }));
}

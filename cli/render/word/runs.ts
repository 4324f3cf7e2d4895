import {
  ExternalHyperlink,
  ImageRun,
  InternalHyperlink,
  type IRunOptions,
  type ParagraphChild,
  ShadingType,
  TextRun,
} from "docx";
import type { PhrasingContent } from "mdast";
import { toString as plainText } from "mdast-util-to-string";
import type { Direction } from "../document/direction.js";
import { directionSplitter } from "./bidi.js";

/** In pixels: that of a line of text. */
const ICON_HEIGHT = 16;

const code: IRunOptions = {
  font: { ascii: "Courier New", hAnsi: "Courier New" },
  shading: { type: ShadingType.CLEAR, fill: "EEF0F3" },
};

export function bookmarkName(anchor: string): string {
  return anchor.replaceAll("-", "_");
}

export function textRuns(words: string, direction: Direction, look: IRunOptions = {}): TextRun[] {
  return directedRuns(words, directionSplitter(unwrap(words), direction), look);
}

export function writeRuns(nodes: PhrasingContent[], direction: Direction): ParagraphChild[] {
  return styledRuns(nodes, directionSplitter(unwrap(plainText(nodes)), direction), {});
}

type Splitter = ReturnType<typeof directionSplitter>;

function unwrap(words: string): string {
  return words.replaceAll("\n", " ");
}

function directedRuns(words: string, split: Splitter, look: IRunOptions): TextRun[] {
  return split(unwrap(words)).map(
    ({ text, rtl }) => new TextRun({ ...look, text, rightToLeft: rtl || undefined }),
  );
}

/** Every piece of the nodes' plain text must pass through `split`, which counts its way along the paragraph. */
function styledRuns(nodes: PhrasingContent[], split: Splitter, look: IRunOptions): ParagraphChild[] {
  return nodes.flatMap((node): ParagraphChild[] => {
    switch (node.type) {
      case "strong":
        return styledRuns(node.children, split, { ...look, bold: true });
      case "emphasis":
        return styledRuns(node.children, split, { ...look, italics: true });
      case "delete":
        return styledRuns(node.children, split, { ...look, strike: true });
      case "inlineCode":
        // Code reads from the left whatever surrounds it.
        split(node.value);
        return textRuns(node.value, "ltr", { ...look, ...code });
      case "icon": {
        split(node.alt);
        const transformation = { width: (ICON_HEIGHT * node.width) / node.height, height: ICON_HEIGHT };
        const altText = { name: node.name, description: node.alt };
        return [new ImageRun({ type: "png", data: node.png, transformation, altText })];
      }
      case "break":
        return [new TextRun({ break: 1 })];
      case "link": {
        const children = styledRuns(node.children, split, { ...look, style: "Hyperlink" });
        return node.url.startsWith("#")
          ? [new InternalHyperlink({ anchor: bookmarkName(node.url.slice(1)), children })]
          : [new ExternalHyperlink({ link: node.url, children })];
      }
      default:
        return directedRuns(plainText(node), split, look);
    }
  });
}

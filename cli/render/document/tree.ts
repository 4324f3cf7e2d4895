import type { BlockContent, Node, Paragraph, Parent, PhrasingContent, Root, Text } from "mdast";
import type { Step } from "../../manifest/schema/step.js";
import type { Drawn } from "../picture.js";

export interface Picture extends Drawn {
  /** Its file is `images/<name>.png`. */
  name: string;
  /** Its pixels to a CSS pixel. */
  scale: number;
}

/** A picture with all that must stay beside it. Its strings are literal. */
export interface Figure extends Node {
  type: "figure";
  picture: Picture;
  alt: string;
  /** The author's caption. */
  caption?: string;
  /** What the picture shows, for the formats that caption every picture. */
  subject: string;
  /** One entry for each badge, in order. */
  legend: string[];
  /** What each badge says: A, B, C. */
  badges: string[];
  /** The legend only repeats labels that the picture shows, so it takes one line and no table. */
  legendInline?: boolean;
}

/** A small picture of a control, inside a sentence. Its size is in CSS pixels. */
export interface IconNode extends Node {
  type: "icon";
  png: Uint8Array;
  width: number;
  height: number;
  alt: string;
  /** Its file is `icons/<name>.png`. */
  name: string;
}

export interface Callout extends Parent {
  type: "callout";
  kind: "note" | "tip" | "warning";
  children: BlockContent[];
}

declare module "mdast" {
  interface BlockContentMap {
    figure: Figure;
    callout: Callout;
  }
  interface ParagraphData {
    /** The line that says where the reader starts, which is none of the author's wording. */
    start?: boolean;
  }
  interface ListItemData {
    /** The step that this item tells the reader to take. */
    step?: Step;
  }
  interface PhrasingContentMap {
    icon: IconNode;
  }
  interface RootContentMap {
    icon: IconNode;
    figure: Figure;
    callout: Callout;
  }
}

/** What the contents say of a chapter. */
export interface Entry {
  id: string;
  title: string;
  section?: string;
}

/** One chapter in one edition. Every format is written from this. */
export interface Page extends Entry {
  /** Markdown's tree without HTML, images or references. Headings start at depth 2; a link may be `chapter:ID`. */
  body: Root;
  pictures: Picture[];
  /** The files of its icons, for Markdown, which shows a picture at the size of its file. */
  icons?: { name: string; png: Uint8Array }[];
}

export function text(value: string): Text {
  return { type: "text", value };
}

/** Text from the screen or a title: on one line, and without the control characters that XML forbids. */
export function oneLine(value: string): string {
  return value
    .replace(/[^\P{White_Space}\u00a0\u3000]+/gu, " ")
    .replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, "")
    .trim();
}

export function paragraph(...children: PhrasingContent[]): Paragraph {
  return { type: "paragraph", children };
}

export function strong(value: string): PhrasingContent {
  return { type: "strong", children: [text(value)] };
}

export function linkedChapter(url: string): string | undefined {
  return /^chapter:([^#]+)/.exec(url)?.[1];
}

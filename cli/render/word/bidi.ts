import bidiFactory from "bidi-js";
import { type Direction, hasRightToLeft } from "../document/direction.js";

// The package is CommonJS, and its types describe it as an ES module.
const bidi = (bidiFactory as unknown as typeof bidiFactory.default)();

export interface DirectedText {
  text: string;
  rtl: boolean;
}

/**
 * Word does not find the direction of text by itself: each run has to state it. This resolves a whole
 * paragraph by Unicode's algorithm, which keeps a pair of brackets together, and gives a function that takes
 * the paragraph's pieces in order and splits each where the direction changes.
 */
export function directionSplitter(
  paragraph: string,
  direction: Direction,
): (piece: string) => DirectedText[] {
  const mixed = direction === "rtl" || hasRightToLeft(paragraph);
  const levels = mixed ? bidi.getEmbeddingLevels(paragraph, direction).levels : [];
  let offset = 0;
  return (piece) => {
    const parts: DirectedText[] = [];
    for (const character of piece) {
      const rtl = (levels[offset] ?? 0) % 2 === 1;
      const last = parts.at(-1);
      if (last?.rtl === rtl) last.text += character;
      else parts.push({ text: character, rtl });
      offset += character.length;
    }
    return parts;
  };
}

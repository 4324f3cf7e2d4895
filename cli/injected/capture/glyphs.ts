const SIZE = 20;
/** A noncharacter, which every font draws as its "missing" box. */
const NEVER = "\u{10ffff}";

const drawings = new Map<string, string>();
let pen: OffscreenCanvasRenderingContext2D | null | undefined;

function drawing(character: string, family: string): string {
  const key = character + family;
  pen ??= new OffscreenCanvas(SIZE, SIZE).getContext("2d", { willReadFrequently: true });
  if (pen && !drawings.has(key)) {
    Object.assign(pen, { font: `16px ${family}`, direction: "ltr" });
    pen.clearRect(0, 0, SIZE, SIZE);
    pen.fillText(character, 0, 16);
    drawings.set(key, new Uint32Array(pen.getImageData(0, 0, SIZE, SIZE).data.buffer).join());
  }
  return drawings.get(key) ?? character;
}

/** The characters of a text that the browser draws as the box for a missing glyph. */
export function missingGlyphs(text: string, family: string): string[] {
  return [...new Set(text.match(/[\u0250-\u{10ffff}]/gu))].filter(
    (character) =>
      /[\p{L}\p{N}\p{S}]/u.test(character) && drawing(character, family) === drawing(NEVER, family),
  );
}

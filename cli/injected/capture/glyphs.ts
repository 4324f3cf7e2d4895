const SIZE = 20;
/** A noncharacter, which every font draws as its "missing" box. */
const NONCHARACTER = "\u{10ffff}";
const BLANK_BY_DESIGN = /[\p{Default_Ignorable_Code_Point}\u2800\ufffc]/u;

type Font = Pick<CSSStyleDeclaration, "fontFamily" | "fontWeight">;

const drawings = new Map<string, string>();
let canvas: OffscreenCanvasRenderingContext2D | null | undefined;

function draw(character: string, { fontFamily, fontWeight }: Font): string {
  // The weights of one family may be different files, with different glyphs.
  const font = `${fontWeight} 16px ${fontFamily}`;
  const key = character + font;
  canvas ??= new OffscreenCanvas(SIZE, SIZE).getContext("2d", { willReadFrequently: true });
  if (canvas && !drawings.has(key)) {
    Object.assign(canvas, { font, direction: "ltr" });
    canvas.clearRect(0, 0, SIZE, SIZE);
    canvas.fillText(character, 0, 16);
    drawings.set(key, new Uint32Array(canvas.getImageData(0, 0, SIZE, SIZE).data.buffer).join());
  }
  return drawings.get(key) ?? character;
}

export function isDrawnAsBox(character: string, font: Font): boolean {
  return draw(character, font) === draw(NONCHARACTER, font);
}

/** The characters of a text that the browser draws as the box for a missing glyph. */
export function missingGlyphs(text: string, font: Font): string[] {
  return [...new Set(text.match(/[\u0250-\u{10ffff}]/gu))].filter(
    (character) =>
      /[\p{L}\p{N}\p{S}]/u.test(character) &&
      !BLANK_BY_DESIGN.test(character) &&
      isDrawnAsBox(character, font),
  );
}

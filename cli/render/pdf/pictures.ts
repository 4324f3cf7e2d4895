import {
  decodePDFRawStream,
  type PDFDict,
  type PDFDocument,
  PDFName,
  PDFNumber,
  PDFRawStream,
  PDFStream,
} from "pdf-lib";
import sharp from "sharp";
import type { Picture } from "../document/tree.js";

// Chromium holds every picture of a document decoded while it prints, 23 MB for a window at scale 2. So it prints
// tiny placeholders, and each PNG's compressed rows, which PDF reads as they are, then take their place.

const SIDE = 8;
/** With the picture's number, this makes the 64 black or white pixels of a placeholder. */
const SIGNATURE = "1011001110001111000010100110010111010001";

export async function placeholderPng(index: number): Promise<Buffer> {
  const bits = SIGNATURE + index.toString(2).padStart(SIDE ** 2 - SIGNATURE.length, "0");
  const pixels = Uint8Array.from(bits, (bit) => Number(bit) * 255);
  return sharp(pixels, { raw: { width: SIDE, height: SIDE, channels: 1 } })
    .png()
    .toBuffer();
}

/** By picture number, the placeholders in a printed file. */
export function findPlaceholders(pdf: PDFDocument) {
  return pdf.context.enumerateIndirectObjects().flatMap(([ref, object]) => {
    const index = object instanceof PDFRawStream ? readPlaceholder(object) : undefined;
    return index === undefined ? [] : { index, ref };
  });
}

function readPlaceholder(stream: PDFRawStream): number | undefined {
  const entry = (key: string) => stream.dict.get(PDFName.of(key));
  const tiny = [entry("Width"), entry("Height")].every(
    (side) => side instanceof PDFNumber && side.asNumber() === SIDE,
  );
  if (!tiny || entry("Filter") !== PDFName.of("FlateDecode")) return undefined;
  const samples = decodePDFRawStream(stream).decode();
  const channels = samples.length / SIDE ** 2;
  const bits = Array.from({ length: SIDE ** 2 }, (_, at) => Number((samples[at * channels] ?? 0) > 127)).join(
    "",
  );
  return bits.startsWith(SIGNATURE) ? Number.parseInt(bits.slice(SIGNATURE.length), 2) : undefined;
}

export async function replacePlaceholders(pdf: PDFDocument, pictures: Picture[]): Promise<void> {
  for (const { index, ref } of findPlaceholders(pdf)) {
    const picture = pictures[index];
    if (!picture) continue;
    const { width, height } = picture;
    const dict = pdf.context.obj({
      Type: "XObject",
      Subtype: "Image",
      Width: width,
      Height: height,
      ColorSpace: "DeviceRGB",
      BitsPerComponent: 8,
      Filter: "FlateDecode",
      DecodeParms: { Predictor: 15, Colors: 3, Columns: width },
    });
    const converted = await convertToPlainRgb(picture.png);
    pdf.context.assign(ref, new PngStream(dict, () => converted ?? picture.png));
  }
}

/** Gives nothing for a PNG that already has 8-bit RGB rows, in order and opaque. */
async function convertToPlainRgb(png: Uint8Array): Promise<Uint8Array | undefined> {
  const [depth, colourType, , , interlace] = chunks(png, "IHDR")[0]?.subarray(8) ?? [];
  if (depth === 8 && colourType === 2 && interlace === 0 && chunks(png, "tRNS").length === 0)
    return undefined;
  return sharp(png, { limitInputPixels: false })
    .flatten({ background: "#fff" })
    .toColourspace("srgb")
    .png()
    .toBuffer();
}

function chunks(png: Uint8Array, type: string): Buffer[] {
  const bytes = Buffer.from(png.buffer, png.byteOffset, png.length);
  const found: Buffer[] = [];
  for (let at = 8; at + 12 <= bytes.length; at += 12 + bytes.readUInt32BE(at)) {
    if (bytes.toString("latin1", at + 4, at + 8) === type)
      found.push(bytes.subarray(at + 8, at + 8 + bytes.readUInt32BE(at)));
  }
  return found;
}

/** Reads its picture only while the file is being written. */
class PngStream extends PDFStream {
  private size: number | undefined;

  constructor(
    dict: PDFDict,
    private readonly read: () => Uint8Array,
  ) {
    super(dict);
  }

  override getContents(): Uint8Array {
    return Buffer.concat(chunks(this.read(), "IDAT"));
  }

  override getContentsSize(): number {
    this.size ??= chunks(this.read(), "IDAT").reduce((sum, { length }) => sum + length, 0);
    return this.size;
  }
}

import { type PDFDocument, PDFWriter } from "pdf-lib";
import type { Chunks } from "../../record/hash.js";

interface Part {
  sizeInBytes(): number;
  copyBytesInto(buffer: Uint8Array, offset: number): number;
}

/** The library's own layout of a file, given an object at a time instead of as one buffer. */
class ChunkWriter extends PDFWriter {
  constructor(pdf: PDFDocument) {
    super(pdf.context, Number.POSITIVE_INFINITY);
  }

  async chunks(): Promise<Chunks> {
    const { header, indirectObjects, xref, trailerDict, trailer } = await this.computeBufferSize();
    return function* () {
      yield* [toBytes(header), "\n\n"];
      for (const [{ objectNumber, generationNumber }, object] of indirectObjects)
        yield* [`${objectNumber} ${generationNumber} obj\n`, toBytes(object), "\nendobj\n\n"];
      if (xref) yield* [toBytes(xref), "\n"];
      if (trailerDict) yield* [toBytes(trailerDict), "\n\n"];
      yield toBytes(trailer);
    };
  }
}

function toBytes(part: Part): Uint8Array {
  const bytes = new Uint8Array(part.sizeInBytes());
  part.copyBytesInto(bytes, 0);
  return bytes;
}

export function serialise(pdf: PDFDocument): Promise<Chunks> {
  return new ChunkWriter(pdf).chunks();
}

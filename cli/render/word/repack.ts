import { strFromU8, strToU8, unzipSync, Zip, ZipDeflate } from "fflate";
import type { Chunks } from "../../record/hash.js";
import type { Book } from "../document/book.js";
import type { Figure } from "../document/tree.js";

/** The library draws these at random or from a counter that the whole process shares. */
const changingIds = [
  { pattern: /(?<=(?: r:id| Id)="rId)[\w-]{21}(?=")/g, prefix: "Link" },
  { pattern: /(?<=<w:bookmark(?:Start|End) (?:w:name="\w+" )?w:id=")\d+/g, prefix: "" },
  { pattern: /(?<=<wp:docPr id=")\d+/g, prefix: "" },
];

/** What the library is given for a figure's picture. It would copy the picture itself several times over. */
export function picturePlaceholder(book: Book, figure: Figure): Uint8Array {
  return strToU8(`figure ${book.figureNumbers.get(figure)}`);
}

/** Puts the pictures in, and takes dates and random ids out, so that the same manual gives the same bytes. */
export function repack(docx: Uint8Array, book: Book): Chunks {
  const pictures = new Map(
    [...book.figureNumbers.keys()].map((figure) => [
      strFromU8(picturePlaceholder(book, figure)),
      figure.picture,
    ]),
  );
  const renumberings = changingIds.map((kind) => ({ ...kind, numbers: new Map<string, number>() }));
  const parts: Part[] = [];
  for (const [name, bytes] of Object.entries(unzipSync(docx))) {
    if (!/\.(xml|rels)$/.test(name)) {
      const picture = pictures.get(strFromU8(bytes.subarray(0, 20)));
      parts.push({ name, level: 0, read: () => picture?.png ?? bytes });
      continue;
    }
    let xml = strFromU8(bytes).replace(/<dcterms:(created|modified)\b.*?<\/dcterms:\1>/g, "");
    for (const { pattern, prefix, numbers } of renumberings) {
      xml = xml.replace(
        pattern,
        (id) => prefix + numbers.set(id, numbers.get(id) ?? numbers.size + 1).get(id),
      );
    }
    parts.push({ name, level: 6, read: () => strToU8(xml) });
  }
  return () => zipChunks(parts);
}

interface Part {
  name: string;
  level: 0 | 6;
  read(): Uint8Array;
}

/** Pictures too are deflated, at level 0: some readers refuse a stored entry whose size comes after it. */
function* zipChunks(parts: Part[]): Generator<Uint8Array> {
  const ready: Uint8Array[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    ready.push(chunk);
  });
  for (const { name, level, read } of parts) {
    // A zip file holds local time, so this date is the same in every time zone.
    const entry = Object.assign(new ZipDeflate(name, { level }), { mtime: new Date(2000, 0, 1) });
    zip.add(entry);
    entry.push(read(), true);
    yield* ready.splice(0);
  }
  zip.end();
  yield* ready;
}

import { PDFArray, PDFDict, type PDFDocument, PDFName, PDFNumber } from "pdf-lib";

export interface PrintedPlace {
  /** Counted from 1. */
  page: number;
  /** Points down the page. Chromium leaves the margin out. */
  top: number;
}

/** Chromium names a destination for each element that a link leads to. */
export function namedDestinations(pdf: PDFDocument): PDFDict {
  return pdf.catalog.lookup(PDFName.of("Dests"), PDFDict);
}

/** By anchor, where its element was printed. */
export function findAnchors(pdf: PDFDocument): Record<string, PrintedPlace> {
  const pages = pdf.getPages();
  const destinations = namedDestinations(pdf);
  return Object.fromEntries(
    destinations.keys().map((name) => {
      // [page /XYZ left top zoom]
      const destination = destinations.lookup(name, PDFArray);
      const index = pages.findIndex(({ ref }) => ref === destination.get(0));
      const top = (pages[index]?.getHeight() ?? 0) - destination.lookup(3, PDFNumber).asNumber();
      return [name.decodeText(), { page: index + 1, top }];
    }),
  );
}

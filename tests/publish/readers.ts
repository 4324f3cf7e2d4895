import { strFromU8, unzipSync } from "fflate";
import { getDocumentProxy } from "unpdf";
import { chunksIn } from "../../cli/record/hash.js";

/** A file's bytes, also from the chunks that a writer gives. */
function whole(content) {
  return new Uint8Array(Buffer.concat([...chunksIn(content)].map((chunk) => Buffer.from(chunk))));
}

/** A Word file's parts, and its paragraphs as a browser's XML parser reads them. */
export async function readWord(tab, bytes) {
  const parts = Object.fromEntries(
    Object.entries(unzipSync(whole(bytes))).map(([name, part]) => [
      name,
      name.endsWith(".png") ? part : strFromU8(part),
    ]),
  );
  const paragraphs = await tab.evaluate((xml) => {
    const document = new DOMParser().parseFromString(xml, "text/xml");
    if (document.querySelector("parsererror")) throw new Error("document.xml is not well-formed");
    const textOf = (node) =>
      [...node.querySelectorAll("t, r > tab")]
        .map((part) => (part.localName === "t" ? part.textContent : "\t"))
        .join("");
    return [...document.querySelectorAll("p")].map((p) => ({
      style: p.querySelector("pStyle")?.getAttribute("w:val"),
      list: p.querySelector("numId")?.getAttribute("w:val"),
      text: textOf(p),
      rtl: p.querySelector("bidi") !== null,
      keepNext: p.querySelector("keepNext") !== null,
      links: [...p.querySelectorAll("hyperlink")].map((link) => link.getAttribute("w:anchor") ?? "outside"),
      bookmarks: [...p.querySelectorAll("bookmarkStart")].map((mark) => mark.getAttribute("w:name")),
      alt: p.querySelector("docPr")?.getAttribute("descr"),
      points: ["cx", "cy"].map((side) => Number(p.querySelector("extent")?.getAttribute(side)) / 12_700),
      runs: [...p.querySelectorAll("r")].map((run) => [
        textOf(run),
        ...["b", "bCs", "rtl"].filter((flag) => run.querySelector(flag)),
      ]),
    }));
  }, parts["word/document.xml"]);
  return {
    parts,
    paragraphs,
    styled: (style) => paragraphs.filter((paragraph) => paragraph.style === style),
  };
}

/** A PDF's outline, and for each page its text, tags and links. Pages count from 1. */
export async function readPdf(bytes) {
  const pdf = await getDocumentProxy(whole(bytes));
  const pageAt = async (place) =>
    1 + (await pdf.getPageIndex((typeof place === "string" ? await pdf.getDestination(place) : place)[0]));
  const outlineOf = (items) =>
    Promise.all(
      items.map(async (item) => [item.title, await pageAt(item.dest), ...(await outlineOf(item.items))]),
    );
  const tagsOf = (node) => (node?.role ? [node, ...node.children.flatMap(tagsOf)] : []);
  const pages = [];
  for (let number = 1; number <= pdf.numPages; number++) {
    const page = await pdf.getPage(number);
    const { items } = await page.getTextContent();
    pages.push({
      size: page.view.slice(2).map(Math.round),
      // White space is a matter of layout, and a font gives one glyph to a Han character and its radical.
      text: squeezed(items.map((item) => item.str).join("")),
      tags: tagsOf(await page.getStructTree()),
      links: await Promise.all(
        (await page.getAnnotations()).map((link) => (link.dest ? pageAt(link.dest) : link.unsafeUrl)),
      ),
    });
  }
  return {
    pages,
    outline: await outlineOf((await pdf.getOutline()) ?? []),
    info: (await pdf.getMetadata()).info,
  };
}

export function squeezed(text) {
  return text.normalize("NFKC").replace(/\s/g, "");
}

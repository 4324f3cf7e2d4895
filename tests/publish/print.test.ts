import { readFile } from "node:fs/promises";
import { strToU8, zipSync } from "fflate";
import { decodePDFRawStream, PDFDocument, PDFName } from "pdf-lib";
import sharp from "sharp";
import { afterAll, expect, test } from "vitest";
import { launchBrowser } from "../../cli/driver/browser/launch.js";
import { en } from "../../cli/render/sentences/en.js";
import { manual, project } from "../support/project.js";
import { readPdf, readWord, squeezed } from "./readers.js";

const browser = await launchBrowser();
const tab = await browser.newPage();
afterAll(() => browser.close());

const picture = (width, height, background, channels = 3) =>
  sharp({ create: { width, height, channels, background } }).png().toBuffer();

/** Builds chapters of prose alone, which need no app. */
async function built(format, chapters, settings = {}, files = {}) {
  await using made = await project({
    "manifest/manual.yaml": manual("http://127.0.0.1:9", settings),
    ...Object.fromEntries(
      chapters.map((chapter, index) => [`manifest/${index + 10}-c${index}.yaml`, chapter]),
    ),
    ...files,
  });
  const { problems } = await made.json(["build", "--to", format]);
  const [locale] = settings.locales ?? ["en"];
  const read = (each) => readFile(made.path(`output/${locale}/manual.${each}`)).catch(() => undefined);
  return { problems, pdf: await read("pdf"), docx: await read("docx") };
}

const short = [
  { title: "First", section: "One", intro: "Brief." },
  { title: "Second", section: "One", intro: "Many lines.\n\n".repeat(40) },
  { title: "Third", section: "Two", intro: "Brief." },
];

test.each([
  [undefined, [3, 3, 4], ["First", "Second"], 1],
  ["section", [3, 3, 5], ["First", "Second", "Third"], 2],
])("with newPage %s, chapters start on pages %j", async (newPage, starts, running, breaks) => {
  const { pdf, docx } = await built("pdf,docx", short, { theme: { newPage } });
  const { pages } = await readPdf(pdf);
  expect(pages[1].links).toEqual(starts);
  expect(pages[1].text).toContain(squeezed(`First ${starts[0]} 2 Second ${starts[1]}`));
  // The running header is the title without the chapter's number before it.
  expect(pages.slice(2).map(({ text }) => /Test(First|Second|Third)/.exec(text)?.[1])).toEqual(running);
  const { parts } = await readWord(tab, docx);
  expect(parts["word/document.xml"].match(/<w:pageBreakBefore\/>/g)).toHaveLength(breaks);
});

/** The size and first pixel of each picture in a PDF. A PNG's rows each begin with a filter byte. */
async function picturesIn(bytes) {
  const objects = (await PDFDocument.load(bytes)).context
    .enumerateIndirectObjects()
    .map(([, object]) => object);
  const entry = ({ dict }, key) => dict?.get(PDFName.of(key));
  return objects
    .filter(
      (object) =>
        entry(object, "Subtype") === PDFName.of("Image") &&
        entry(object, "ColorSpace") !== PDFName.of("DeviceGray"),
    )
    .map((image) => {
      const skip = entry(image, "DecodeParms") ? 1 : 0;
      const pixel = Buffer.from(
        decodePDFRawStream(image)
          .decode()
          .subarray(skip, skip + 3),
      ).toString("hex");
      return [entry(image, "Width").asNumber(), entry(image, "Height").asNumber(), pixel];
    });
}

test("each picture is in its own place at its full size, and one shrinks a little to fill a page", async () => {
  const files = {
    "a.png": await picture(800, 640, "#112233"),
    "b.png": await picture(800, 700, { r: 0, g: 0, b: 0, alpha: 0 }, 4),
  };
  const chapters = [{ title: "Pictures", intro: "![One](a.png)\n\n![Two](b.png)" }];
  const { pdf, docx } = await built("pdf,docx", chapters, {}, files);
  expect(await picturesIn(pdf)).toEqual([
    [800, 640, "112233"],
    [800, 700, "ffffff"],
  ]);
  expect((await readPdf(pdf)).pages).toHaveLength(3);
  const media = Object.entries((await readWord(tab, docx)).parts).filter(([name]) => name.endsWith(".png"));
  const heights = await Promise.all(media.map(async ([, png]) => (await sharp(png).metadata()).height));
  expect(heights).toEqual([640, 700]);
});

test("in Arabic Word text, brackets stay with the Latin words that they belong to", async () => {
  const intro = "اختر Wi-Fi (5 GHz) الآن.\n\nاختر **Wi-Fi** (5 GHz).\n\nاختر الشبكة (Wi-Fi) الآن.";
  const { docx } = await built("docx", [{ title: "الشبكة", intro }], {
    locales: ["ar"],
    sentences: { ar: en },
  });
  const { paragraphs } = await readWord(tab, docx);
  expect(paragraphs.filter(({ text }) => text.startsWith("اختر")).map(({ runs }) => runs)).toEqual([
    [["اختر ", "rtl"], ["Wi-Fi (5 GHz)"], [" الآن.", "rtl"]],
    [["اختر ", "rtl"], ["Wi-Fi", "b", "bCs"], [" (5 GHz)"], [".", "rtl"]],
    [["اختر الشبكة (", "rtl"], ["Wi-Fi"], [") الآن.", "rtl"]],
  ]);
});

const style = (id, name, inside) =>
  `<w:style w:type="paragraph" w:styleId="${id}"><w:name w:val="${name}"/>${inside}</w:style>`;
const germanTemplate = zipSync({
  "word/styles.xml": strToU8(`<?xml version="1.0"?>
    <w:styles xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">
    <w:docDefaults><w:rPrDefault><w:rPr><w:rFonts w:ascii="Georgia"/><w:lang w:val="de-DE"/></w:rPr></w:rPrDefault></w:docDefaults>
    ${style("Standard", "Normal", '<w:rPr><w:sz w:val="23"/></w:rPr>')}
    ${style("berschrift1", "heading 1", '<w:basedOn w:val="Standard"/><w:pPr><w:numPr><w:numId w:val="7"/></w:numPr></w:pPr><w:rPr><w:color w:val="ABCDEF"/></w:rPr>')}
    ${style("Warnung", "Warning", '<w:rPr><w:color w:val="FEDCBA"/></w:rPr>')}</w:styles>`),
});

test("Word takes its styles from a template in any language, and keeps ours for the rest", async () => {
  const settings = { theme: { wordTemplate: "brand.dotx" } };
  const { docx } = await built("docx", short, settings, { "brand.dotx": germanTemplate });
  const { parts, styled } = await readWord(tab, docx);
  const xml = parts["word/styles.xml"];
  const defined = (id) => xml.match(new RegExp(`<w:style [^>]*w:styleId="${id}".*?</w:style>`, "g"));
  expect(styled("Heading1")).toHaveLength(3);
  expect(["Normal", "Heading1", "warning", "Legend"].map(defined)).toEqual(
    [/w:val="23"/, /basedOn w:val="Normal".*ABCDEF/, /FEDCBA/, /w:name w:val="Legend"/].map((words) => [
      expect.stringMatching(words),
    ]),
  );
  expect(xml).toMatch(/<w:docDefaults>.*Georgia.*<w:lang w:val="en"\/>/);
  expect(xml).not.toMatch(/numPr|de-DE|Standard|Arial/);

  const { problems } = await built("docx", short, settings, { "brand.dotx": "not a template" });
  expect(problems).toMatchObject([
    { code: "TEMPLATE_UNREADABLE", source: expect.stringContaining("wordTemplate") },
  ]);
});

test("a picture that theme.css redraws is printed itself, not its placeholder", async () => {
  const files = {
    "a.png": await picture(400, 200, "#112233"),
    "house.css": "figure img { filter: blur(1px) }",
  };
  const { pdf } = await built(
    "pdf",
    [{ title: "P", intro: "![One](a.png)" }],
    { theme: { css: "house.css" } },
    files,
  );
  const { context } = await PDFDocument.load(pdf);
  const [image] = context
    .enumerateIndirectObjects()
    .map(([, object]) => object)
    .filter(({ dict }) => dict?.get(PDFName.of("SMask")) && dict.get(PDFName.of("Width")));
  const pixels = Buffer.from(decodePDFRawStream(image).decode());
  expect(pixels.includes(Buffer.from("112233".repeat(100), "hex"))).toBe(true);
});

import { readFile } from "node:fs/promises";
import type { Element } from "hast";
import { toHtml } from "hast-util-to-html";
import { h } from "hastscript";
import { packageFile } from "../../manifest/package-file.js";
import { inkOn, readableOn } from "../colour.js";
import type { Book } from "../document/book.js";
import { eastAsianFonts, themeFamilies, themeFontFile } from "../fonts.js";
import { readThemeCss } from "./theme-css.js";

/** The darkest light surface and the lightest dark one that text stands on in the style sheets. */
const surfaces = { light: "#eef0f3", dark: "#262b34" };

export function asset(name: string): Promise<string> {
  return readFile(packageFile("dist", "assets", name), "utf8");
}

export function dataUrl(type: string, bytes: Uint8Array): string {
  return `data:${type};base64,${Buffer.from(bytes).toString("base64")}`;
}

export function cssString(value: string): string {
  return `"${value.replace(/[^\p{L}\p{N} ]/gu, (sign) => `\\${sign.codePointAt(0)?.toString(16)} `)}"`;
}

export function logoElement({ logo }: Book): Element | undefined {
  return logo && h("img.logo", { src: dataUrl("image/png", logo.png), alt: "" });
}

/** JSON that can stand inside a `script` element. */
export function scriptValue(value: unknown): string {
  return JSON.stringify(value).replaceAll("<", "\\u003c");
}

/** A document that holds its own styles and font. */
export async function htmlDocument(book: Book, css: string, body: (Element | undefined)[]): Promise<string> {
  const style = h("style", (await embeddedFont(book)) + (await styleSheet(book, css)));
  return htmlPage(book, book.title, [style], body);
}

export function htmlPage(
  { edition, direction }: Pick<Book, "edition" | "direction">,
  title: string,
  head: (Element | undefined)[],
  body: (Element | undefined)[],
): string {
  const html = h("html", { lang: edition.locale, dir: direction }, [
    h("head", [
      h("meta", { charset: "utf-8" }),
      h("meta", { name: "viewport", content: "width=device-width, initial-scale=1" }),
      h("meta", { name: "generator", content: "manualwright" }),
      h("title", title),
      // Without an icon of its own, a page that is served makes a request for /favicon.ico.
      h("link", { rel: "icon", href: "data:," }),
      ...head,
    ]),
    h("body", body),
  ]);
  return `${toHtml([{ type: "doctype" }, html], { characterReferences: { useNamedReferences: true } })}\n`;
}

/** `css` between the theme's properties and the author's own sheet, which so has the last word. */
export async function styleSheet(book: Book, css: string): Promise<string> {
  return (await themeProperties(book)) + css + (await readThemeCss(book.project)).css;
}

export function fontFace(url: string): string {
  return `@font-face{font-family:Manual;src:url(${url})}`;
}

export async function embeddedFont({ project }: Pick<Book, "project">): Promise<string> {
  const file = await themeFontFile(project);
  return file ? fontFace(dataUrl("font/sfnt", file)) : "";
}

export async function themeProperties({
  project,
  edition,
  accent,
}: Pick<Book, "project" | "edition" | "accent">): Promise<string> {
  const file = await themeFontFile(project);
  const families = [
    ...(file ? ["Manual"] : themeFamilies(project)),
    "Segoe UI",
    "Helvetica Neue",
    "Roboto",
    "Noto Sans",
    "Arial",
    ...eastAsianFonts(edition.locale),
  ];
  const properties = [
    `--accent:${accent}`,
    `--badge-ink:${inkOn(accent)}`,
    `--accent-on-light:${readableOn(surfaces.light, accent)}`,
    `--accent-on-dark:${readableOn(surfaces.dark, accent)}`,
    `--font:${families.map(cssString).join(",")},sans-serif`,
  ];
  return `:root{${properties.join(";")}}`;
}

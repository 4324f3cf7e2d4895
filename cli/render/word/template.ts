import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import { type IPropertiesOptions, readTheme } from "docx";
import { strFromU8, unzipSync } from "fflate";
import { visit } from "unist-util-visit";
import type { Element } from "xast";
import { fromXml } from "xast-util-from-xml";
import { toXml } from "xast-util-to-xml";
import { x } from "xastscript";
import { fail } from "../../report/problem.js";
import type { Book } from "../document/book.js";
import { documentLanguage, documentStyles } from "./styles.js";

type Look = Pick<IPropertiesOptions, "styles" | "externalStyles" | "theme">;

/** Word's names for the styles that the library defines, by their key in `styles.default`, with their ids. */
const builtIn: Record<string, { name: string; id: string }> = {
  document: { name: "normal", id: "Normal" },
  title: { name: "title", id: "Title" },
  caption: { name: "caption", id: "Caption" },
  hyperlink: { name: "hyperlink", id: "Hyperlink" },
  ...Object.fromEntries(
    [1, 2, 3, 4, 5, 6].map((n) => [`heading${n}`, { name: `heading ${n}`, id: `Heading${n}` }]),
  ),
};

/** The styles and theme of `theme.wordTemplate`, with ours for each style that it does not define. */
export async function documentLook(book: Book): Promise<Look> {
  const styles = documentStyles(book);
  const template = await readTemplate(book);
  if (!template) return { styles };
  const own = (styles.paragraphStyles ?? []).map((style) => ({
    style,
    name: style.name?.toLowerCase() ?? "",
  }));
  // A style's id is in the language of the Word that saved it, such as "berschrift1". Its name is not.
  const ids = new Map([
    ...Object.values(builtIn).map(({ name, id }) => [name, id] as const),
    ...own.map(({ name, style }) => [name, style.id] as const),
  ]);
  const defined = adaptStyles(template.styles, ids, book);
  const defaults = Object.entries(styles.default ?? {}).filter(
    ([key]) => key !== "document" && !defined.has(builtIn[key]?.name),
  );
  return {
    theme: template.theme,
    externalStyles: toXml(template.styles),
    styles: {
      default: Object.fromEntries(defaults),
      paragraphStyles: own.filter(({ name }) => !defined.has(name)).map(({ style }) => style),
    },
  };
}

async function readTemplate({
  project,
}: Book): Promise<{ styles: Element; theme: Look["theme"] } | undefined> {
  const file = project.manual.theme?.wordTemplate;
  if (file === undefined) return undefined;
  try {
    const parts = unzipSync(await readFile(resolve(project.root, file)), {
      filter: ({ name }) => /^word\/(styles|theme\/theme)\d*\.xml$/i.test(name),
    });
    const part = (pattern: RegExp) => {
      const [, bytes] = Object.entries(parts).find(([name]) => pattern.test(name)) ?? [];
      return bytes && strFromU8(bytes);
    };
    const [styles] = childElements(fromXml(part(/styles/i) ?? "<none/>"), "w:styles");
    if (!styles) throw new Error("it holds no Word styles");
    const theme = part(/theme/i);
    return { styles, theme: theme ? readTheme(theme) : undefined };
  } catch (cause) {
    const message = `Cannot read the Word template ${file}: ${(cause as Error).message}. Save it from Word as a .dotx or .docx file, without a password.`;
    return fail("TEMPLATE_UNREADABLE", message, project.origin.at("theme", "wordTemplate"));
  }
}

/** Gives the template's styles the ids that our paragraphs use, and the edition's language. Returns their names. */
function adaptStyles(root: Element, ids: Map<string, string>, book: Book): Set<string | undefined> {
  const names = new Set<string | undefined>();
  const renamed = new Map<unknown, string>();
  for (const style of childElements(root, "w:style")) {
    const name = childElements(style, "w:name")[0]?.attributes["w:val"]?.toLowerCase() ?? "";
    const id = ids.get(name);
    if (!id) continue;
    names.add(name);
    renamed.set(style.attributes["w:styleId"], id);
    style.attributes["w:styleId"] = id;
  }
  visit(root, "element", (element) => {
    const id = /^w:(basedOn|next|link)$/.test(element.name) && renamed.get(element.attributes["w:val"]);
    if (id) element.attributes["w:val"] = id;
    // The template's lists are not copied, so its list ids would name ours.
    element.children = element.children.filter(
      (child) => child.type === "element" && child.name !== "w:numPr" && child.name !== "w:lang",
    );
  });
  const { value, eastAsia, bidirectional } = documentLanguage(book);
  const defaults = ["w:docDefaults", "w:rPrDefault", "w:rPr"].reduce(childOrNew, root);
  defaults.children.push(x("w:lang", { "w:val": value, "w:eastAsia": eastAsia, "w:bidi": bidirectional }));
  return names;
}

function childElements({ children }: { children: readonly { type: string }[] }, name: string): Element[] {
  return children.filter(
    (child): child is Element => child.type === "element" && (child as Element).name === name,
  );
}

function childOrNew(parent: Element, name: string): Element {
  const [child = x(name)] = childElements(parent, name);
  if (!parent.children.includes(child)) parent.children.unshift(child);
  return child;
}

import { readFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { unescape as unescapeUrl } from "node:querystring";
import { lookup } from "mrmime";
import type { Project } from "../../manifest/project.js";
import { fromRoot } from "../../record/format.js";
import { fail, type Problem, warning } from "../../report/problem.js";

const STRING = String.raw`"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'`;
const URL_TOKEN = String.raw`\burl\(\s*(?:${STRING}|[^)"']*)\s*\)`;
/** Comments and strings are matched too, so that an address inside one is left alone. */
const TOKENS = new RegExp(
  String.raw`/\*[^]*?\*/|@import\s*(?<imported>${URL_TOKEN}|${STRING})(?<media>[^;]*);?|(?<url>${URL_TOKEN})|${STRING}`,
  "gi",
);

/** `theme.css` with its imports, pictures and fonts inside it. What it takes from the web is left out. */
export async function readThemeCss(project: Project): Promise<{ css: string; problems: Problem[] }> {
  const problems: Problem[] = [];
  const read = (path: string, namedIn?: string) =>
    readFile(path).catch(() =>
      fail(
        "STYLE_SHEET_UNUSABLE",
        `Cannot read ${fromRoot(project.root, path)}, which ${namedIn ?? "`theme.css`"} names. Add the file, or correct its path.`,
        namedIn ? { file: namedIn } : project.origin.at("theme", "css"),
      ),
    );

  const inline = async (path: string, importers: string[]): Promise<string> => {
    const file = fromRoot(project.root, path);
    if (importers.includes(file)) return "";
    const css = decode(await read(path, importers.at(-1)));
    const replace = async ({ 0: token, groups = {} }: RegExpExecArray): Promise<string> => {
      const { imported, media = "", url } = groups;
      const address = (imported ?? url)?.replace(/^(url\(\s*)?["']?|["']?\s*\)$|["']$/gi, "");
      if (!address || /^(data:|#)/i.test(address)) return token;
      if (/^([a-z][a-z\d+.-]+:|\/\/)/i.test(address)) {
        const message = `${address} is left out, because a finished manual makes no request. Save it in the project, and name that file.`;
        problems.push(warning("STYLE_SHEET_UNUSABLE", message, { file }));
        return imported ? "" : 'url("data:,")';
      }
      const target = resolve(dirname(path), unescapeUrl(address.replace(/[?#].*/, "")));
      if (imported) return underConditions(await inline(target, [...importers, file]), media);
      const type = lookup(target) ?? "application/octet-stream";
      const part = /#[\w-]+$/.exec(address)?.[0] ?? "";
      return `url("data:${type};base64,${(await read(target, file)).toString("base64")}${part}")`;
    };
    const replacements: string[] = [];
    for (const match of css.matchAll(TOKENS)) replacements.push(await replace(match));
    return css.replace(TOKENS, () => replacements.shift() ?? "");
  };

  const file = project.manual.theme?.css;
  const css = file ? await inline(resolve(project.root, file), []) : "";
  // `</style` would end the element that holds the sheet.
  return { css: css.replace(/<\/(?=style)/gi, "<\\/"), problems };
}

/** `conditions` is what follows the address in an `@import`. */
function underConditions(css: string, conditions: string): string {
  const [, layer, name = "", media] = /^\s*(layer(?:\(([^)]*)\))?)?\s*(.*?)\s*$/is.exec(conditions) ?? [];
  const layered = layer ? `@layer ${name}{${css}}` : css;
  return media ? `@media ${media}{${layered}}` : layered;
}

function decode(bytes: Buffer): string {
  const encoding = bytes[0] === 0xff && bytes[1] === 0xfe ? "utf-16le" : "utf-8";
  return new TextDecoder(encoding).decode(bytes).replaceAll("\r\n", "\n");
}

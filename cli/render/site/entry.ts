import { h } from "hastscript";
import type { Edition } from "../../manifest/edition.js";
import type { Project } from "../../manifest/project.js";
import { manualTitle } from "../document/contents.js";
import { localeDirection } from "../document/direction.js";
import { languageLink } from "../html/layout.js";
import { asset, htmlPage } from "../html/shell.js";

/** The page at the top of the site, which sends readers on to their language. */
export async function writeSiteEntry(
  project: Project,
  edition: Edition,
  languages: Edition[],
): Promise<string> {
  const title = manualTitle(project, edition);
  const links = languages.map(({ name, locale }) =>
    h("li", languageLink(locale, `${encodeURIComponent(name)}/index.html`)),
  );
  const body = [h("main", h("h1", title), h("ul", links)), h("script", await asset("choose-language.js"))];
  return htmlPage({ edition, direction: localeDirection(edition.locale) }, title, [], body);
}

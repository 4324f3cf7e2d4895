// Runs in the page at the top of the site.
import { all } from "./part.js";

function describe(tag: string): string {
  const { language, script } = new Intl.Locale(tag).maximize();
  return `${language}-${script}`;
}

const links = all<HTMLAnchorElement>("a");
const [best = links[0]] = navigator.languages.flatMap((wanted) => [
  ...links.filter(({ lang }) => lang === wanted),
  ...links.filter(({ lang }) => describe(lang) === describe(wanted)),
]);
if (best) location.replace(best.href);

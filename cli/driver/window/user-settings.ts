import type { CDPSession, Page } from "playwright";
import type { Project } from "../../manifest/project.js";

/** Reads the user's own values of what the manual's `storage` and `cookies` will set. Gives the way to put them back. */
export async function saveUserSettings(
  page: Page,
  session: CDPSession,
  { manual }: Project,
): Promise<() => Promise<void>> {
  const keys = [manual, ...Object.values(manual.variants ?? {})].flatMap(({ storage = {} }) =>
    Object.keys(storage),
  );
  const names = Object.keys(manual.cookies ?? {});
  // Playwright's `evaluate` would count as a user's gesture.
  const run = async (work: string): Promise<string | undefined> =>
    (await session.send("Runtime.evaluate", { expression: work })).result.value;
  const saved = await run(
    `JSON.stringify([origin, ${JSON.stringify(keys)}.map((key) => [key, localStorage.getItem(key)])])`,
  );
  const context = page.context();
  const url = page.url();
  const readCookies = async () =>
    names.length > 0 && url.startsWith("http")
      ? (await context.cookies(url)).filter(({ name }) => names.includes(name))
      : [];
  const cookies = await readCookies();
  return async () => {
    if (saved) await run(`(${putBack})(...${saved})`);
    const expired = (await readCookies()).map((cookie) => ({ ...cookie, expires: 1 }));
    for (const list of [expired, cookies]) if (list.length > 0) await context.addCookies(list);
  };
}

/** Runs in the page. */
function putBack(owner: string, items: [key: string, value: string | null][]): void {
  if (origin !== owner) return;
  for (const [key, value] of items) {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, value);
  }
}

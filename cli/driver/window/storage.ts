import type { BrowserContext, Frame, Page } from "playwright";
import { inLocale } from "../../manifest/edition.js";
import type { Words } from "../../manifest/schema/values.js";
import { command } from "../../report/next.js";
import { fail } from "../../report/problem.js";
import { urlOrigin } from "../app/address.js";
import { errorSummary } from "../browser/launch.js";
import type { Items, OriginState } from "../sign-in/state.js";
import type { WindowOptions } from "./window.js";

/** The manual's `cookies` go over the role's, so that a sign-in cannot pin the language. */
export async function setCookies(
  context: BrowserContext,
  options: WindowOptions,
  origins: string[],
): Promise<void> {
  const { project, signIn } = options;
  if (signIn?.cookies.length) await context.addCookies(signIn.cookies);
  const urls = origins.filter((origin) => origin.startsWith("http"));
  for (const { name, value } of expandItems(project.manual.cookies, options)) {
    if (signIn?.cookies.some((cookie) => cookie.name === name)) await context.clearCookies({ name });
    await context.addCookies(urls.map((url) => ({ name, value, url }))).catch((cause) =>
      fail("SETTING_REFUSED", `The browser refuses the cookie ${name}: ${errorSummary(cause)}`, {
        ...project.origin.at("cookies", name),
        next: [command("validate")],
      }),
    );
  }
}

/**
 * Fills each origin's storage as its first document starts, and then withdraws the script, so that a reload keeps
 * what the app has changed. Playwright's `storageState` would cost an extra page, and has no session storage.
 * Gives a function that withdraws what is left.
 */
export async function seedStorage(
  page: Page,
  options: WindowOptions,
  origins: string[],
): Promise<() => Promise<unknown>> {
  const context = page.context();
  const scripts = new Map<string, { dispose(): Promise<void> }>();
  for (const seed of listSeeds(options, origins)) {
    if (urlOrigin(page.url()) === seed.origin) await page.evaluate(fill, { seed, loaded: true });
    else scripts.set(seed.origin, await context.addInitScript(fill, { seed, loaded: false }));
  }
  const withdraw = async (origin: string): Promise<unknown> => {
    const script = scripts.get(origin);
    scripts.delete(origin);
    return script?.dispose().catch(() => {});
  };
  const visited = (frame: Frame): unknown => withdraw(urlOrigin(frame.url()));
  context.on("framenavigated", visited);
  return () => {
    context.off("framenavigated", visited);
    return Promise.all([...scripts.keys()].map(withdraw));
  };
}

function listSeeds(options: WindowOptions, origins: string[]): OriginState[] {
  const { project, edition, signIn } = options;
  const { storage, variants } = project.manual;
  const declared = expandItems({ ...storage, ...variants?.[edition.variant ?? ""]?.storage }, options);
  const kept = signIn?.origins ?? [];
  return [...new Set([...origins, ...kept.map(({ origin }) => origin)])]
    .map((origin) => {
      const { localStorage = [], sessionStorage = [] } = kept.find((each) => each.origin === origin) ?? {};
      return {
        origin,
        sessionStorage,
        localStorage: [...localStorage, ...(origins.includes(origin) ? declared : [])],
      };
    })
    .filter((seed) => seed.localStorage.length + seed.sessionStorage.length > 0);
}

function expandItems(values: Record<string, Words> = {}, { edition, secrets }: WindowOptions): Items {
  return Object.entries(values).map(([name, words]) => ({
    name,
    value: secrets.expand(inLocale(words, edition).replace(/(?<!\$)\{locale\}/g, edition.locale)),
  }));
}

/** Runs in the page. */
function fill({ seed, loaded }: { seed: OriginState; loaded: boolean }): void {
  if (`${location.protocol}//${location.host}` !== seed.origin) return;
  // A page that reloads, moves on or opens a frame at once gets here again before the script can be withdrawn.
  const arrival = Reflect.get(window, "navigation")?.activation;
  if (
    !loaded &&
    (arrival?.from || arrival?.navigationType === "reload" || location.ancestorOrigins.contains(seed.origin))
  )
    return;
  for (const { name, value } of seed.localStorage) localStorage.setItem(name, value);
  for (const { name, value } of seed.sessionStorage) sessionStorage.setItem(name, value);
}

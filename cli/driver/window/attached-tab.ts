import type { Page } from "playwright";
import { command } from "../../report/next.js";
import { fail } from "../../report/problem.js";
import { appOrigins } from "../app/address.js";
import type { Host } from "../browser/host.js";
import { errorSummary } from "../browser/launch.js";
import { explainSettingError, leavePages, openCleanPage, type PreparedPage } from "./clean-page.js";
import { overrideUserAgent } from "./user-agent.js";
import type { WindowOptions } from "./window.js";

/**
 * A new tab in the user's own browser, with their sign-ins. A role, or the manual's `storage` and `cookies`, would
 * overwrite what their profile holds, so those get a private window.
 */
export async function openAttachedTab(
  host: Host,
  options: WindowOptions,
  sources: string[],
): Promise<PreparedPage> {
  const { project, edition, signIn } = options;
  const [context] = host.browser.contexts();
  if (!context || signIn || project.manual.storage || project.manual.cookies) {
    const cookies = signIn ? [] : await context?.cookies(appOrigins(project));
    const prepared = await openCleanPage(host, options, sources);
    await prepared.context.addCookies(cookies ?? []);
    return prepared;
  }
  const page = await context.newPage().catch((cause) => {
    const message = `The browser opened no tab: ${errorSummary(cause)}. For a desktop app, set \`app.mode: cdp\`.`;
    return fail("BROWSER_MISSING", message, { ...project.origin.at("app"), next: [command("doctor")] });
  });
  const pages = [page];
  const adopt = (opener: Page): unknown => opener.on("popup", (popup) => pages.push(popup) && adopt(popup));
  adopt(page);
  const close = async (): Promise<undefined> =>
    void (await Promise.allSettled(pages.map((each) => each.close())));
  try {
    const cdp = await context.newCDPSession(page);
    const [{ targetInfo }] = await Promise.all([
      cdp.send("Target.getTargetInfo"),
      host.interceptor.senders.follow(cdp),
      overrideUserAgent(cdp, host.userAgent, edition.locale),
      cdp.send("Emulation.setLocaleOverride", { locale: edition.locale }),
      cdp.send("Emulation.setTimezoneOverride", { timezoneId: project.manual.timezone ?? "UTC" }),
      page.addInitScript(sources.join(";\n")),
    ]);
    const own = new Set([targetInfo.targetId]);
    const owns: PreparedPage["owns"] = ({ pageId, target } = {}) => {
      if (target?.openerId && own.has(target.openerId)) own.add(target.targetId);
      return own.has(pageId ?? target?.targetId ?? "");
    };
    return { context, page, cdp, owns, leave: () => leavePages(pages), close };
  } catch (cause) {
    await close();
    throw explainSettingError(options, cause);
  }
}

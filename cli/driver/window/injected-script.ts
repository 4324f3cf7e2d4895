import { readFileSync } from "node:fs";
import type { PageSettings } from "../../injected/settings.js";
import type { Edition } from "../../manifest/edition.js";
import { packageFile } from "../../manifest/package-file.js";
import type { Chapter, Project } from "../../manifest/project.js";

let bundle: string | undefined;

export function defaultTimeout({ manual }: Project): number {
  return manual.timeout ?? 10_000;
}

/** What runs in every document before the app's own scripts. The large half is the same for every chapter. */
export function pageScripts(project: Project, edition: Edition, chapter?: Chapter): string[] {
  const { clock = "now", random, testIdAttribute = "data-testid" } = project.manual;
  const settings: PageSettings = {
    testIdAttribute,
    timeout: defaultTimeout(project),
    start: clock === "real" ? undefined : clock === "now" ? Date.now() : parseClock(clock),
    seed: random === "real" ? undefined : `${chapter?.id ?? ""} ${edition.name}`,
  };
  bundle ??= readFileSync(packageFile("dist", "page.js"), "utf8");
  return [
    `(function () { ${bundle}; (${installWhenComplete})({ install: manualwrightPage.install }); })()`,
    `(${installWhenComplete})(${JSON.stringify({ settings })})`,
  ];
}

/** Runs in the page. Playwright promises no order among its scripts, so the half that comes second joins the two. */
function installWhenComplete(half: {
  install?(settings: PageSettings): void;
  settings?: PageSettings;
}): void {
  const key = Symbol.for("manualwright:half");
  const whole: typeof half = { ...Reflect.get(globalThis, key), ...half };
  Reflect.deleteProperty(globalThis, key);
  if (whole.install && whole.settings) whole.install(whole.settings);
  else Reflect.set(globalThis, key, whole);
}

/** A time without a zone is UTC, so that it does not depend on the machine. */
function parseClock(clock: string): number {
  const zoned = /(Z|[+-]\d\d:?\d\d)$/i.test(clock) || !clock.includes(":");
  return Date.parse(zoned ? clock : `${clock}Z`);
}

import { limits } from "../limits.js";
import type { ManualFile } from "../schema/manual.js";
import { wordsInManual } from "../words.js";
import { type Checked, validItems, type YamlCursor } from "../yaml/cursor.js";
import { checkBrowserSettings } from "./browser.js";
import type { DeclaredNames } from "./known.js";
import { checkName, UniqueNames } from "./names.js";
import { checkSharedWording } from "./placeholders.js";
import { checkSentences } from "./sentences.js";
import { checkClock, checkColour, checkLocale, checkTimezone, checkUrl } from "./settings.js";
import { checkRedaction, checkReference } from "./targets.js";
import { checkFileExists, checkMocks, checkPictureFile, checkRequest } from "./values.js";
import { checkNoStepVariables } from "./variables.js";
import { checkWords } from "./words.js";

/** The names that the manual defines for its chapters to use. */
export function namesIn({
  value,
  place,
}: Checked<ManualFile>): Pick<
  DeclaredNames,
  "locales" | "appLocales" | "roles" | "variants" | "variables" | "snippets"
> {
  const keys = (key: "roles" | "variants" | "variables" | "snippets") =>
    place.below(key).hasValidType() ? Object.keys(value[key] ?? {}) : undefined;
  const unique = new UniqueNames("locale");
  const fit = validItems(value.locales, place.below("locales")).map(
    ([locale, at]) => checkLocale(locale, at) && unique.claim(locale, at),
  );
  const isValid = place.below("locales").isValid() && fit.every(Boolean);
  return {
    locales: isValid ? (value.locales ?? ["en"]) : undefined,
    appLocales:
      place.below("app").hasValidType() && place.below("app", "locales").isValid()
        ? value.app?.locales
        : undefined,
    roles: keys("roles"),
    variants: keys("variants"),
    variables: keys("variables"),
    snippets: keys("snippets"),
  };
}

export function checkManualFile({ value: manual, place }: Checked<ManualFile>, known: DeclaredNames): void {
  if (!place.hasValidType()) return;
  const check = (
    value: string | undefined,
    at: YamlCursor,
    rule: (value: string, place: YamlCursor) => void,
  ) => {
    if (value !== undefined && at.isValid()) rule(value, at);
  };
  if (place.below("app").isValid()) checkApp(manual.app, place.below("app"));
  check(manual.clock, place.below("clock"), checkClock);
  check(manual.timezone, place.below("timezone"), checkTimezone);
  check(manual.theme?.accent, place.below("theme", "accent"), checkColour);
  check(manual.theme?.logo, place.below("theme", "logo"), (file, at) =>
    checkPictureFile(file, at, known.root),
  );
  check(manual.theme?.font, place.below("theme", "font"), (font, at) => {
    if (/\.(woff2?|[ot]tf)$/i.test(font)) checkFileExists(font, at, known.root);
  });
  check(manual.theme?.css, place.below("theme", "css"), (file, at) => checkFileExists(file, at, known.root));
  check(manual.theme?.wordTemplate, place.below("theme", "wordTemplate"), (file, at) => {
    if (/\.do[ct][xm]$/i.test(file)) checkFileExists(file, at, known.root);
    else at.error("INVALID_VALUE", `"${file}" is not a .dotx or .docx file. Save it from Word as one.`);
  });
  checkSharedWording(manual, place, known);
  if (known.locales) checkSentences(manual, place, known.locales);
  checkScreen(manual.screen, place.below("screen"));
  checkBrowserSettings(manual, place, known);
  checkMocks(manual.mocks, place.below("mocks"), known.root);
  for (const entry of validItems(manual.reads, place.below("reads"))) checkRequest(...entry);
  for (const entry of validItems(manual.block, place.below("block"))) checkRequest(...entry);
  for (const entry of validItems(manual.redact, place.below("redact"))) checkRedaction(...entry);
  for (const entry of validItems(manual.hide, place.below("hide"))) checkReference(...entry);
  for (const entry of validItems(manual.coverage?.ignore, place.below("coverage", "ignore")))
    checkReference(...entry);
  const { app, storage, cookies, mocks, reads, block } = manual;
  checkNoStepVariables({ app, storage, cookies, mocks, reads, block }, place);
  checkRoles(manual, place.below("roles"), known);
  checkVariants(manual, place.below("variants"), known);
  checkWords(wordsInManual(manual), place, known);
}

function checkApp(app: ManualFile["app"], place: YamlCursor): void {
  const { mode = "web", url, endpoint } = app;
  if (url === undefined && (mode === "web" || (mode === "cdp" && endpoint === undefined))) {
    place.error("MISSING_KEY", '"app" needs "url", such as http://127.0.0.1:3000.');
  }
  // A desktop app may have a scheme of its own.
  if (url !== undefined && (mode === "web" || !/^[a-z][\w+.-]*:\/\//i.test(url)))
    checkUrl(url, place.below("url"));
  if (
    app.publicUrl !== undefined &&
    !(/^https?:\/\/[^\s$]+$/i.test(app.publicUrl) && URL.canParse(app.publicUrl))
  ) {
    const message = `"publicUrl" is printed for readers, so it must be a whole address without variables, such as https://app.example.com.`;
    place.below("publicUrl").error("INVALID_VALUE", message);
  }
  for (const entry of validItems(app.locales, place.below("locales"))) checkLocale(...entry);
  if (endpoint !== undefined) checkUrl(endpoint, place.below("endpoint"));
  for (const entry of validItems(app.origins, place.below("origins"))) checkUrl(...entry);
  if (app.instances !== undefined && place.below("instances").isValid()) checkInstances(app, place);
}

/** Instances that share a server would picture each other's data. */
function checkInstances(app: ManualFile["app"], place: YamlCursor): void {
  const { mode = "web", url = "", instances = 1 } = app;
  if (mode !== "web" || /^\s*file:/i.test(url)) {
    place.below("instances").error("INVALID_VALUE", '"instances" is for a web app with a server of its own.');
  } else if (instances > 1 && app.start === undefined) {
    place.error("MISSING_KEY", '"instances" needs "start", a command that listens on the port in PORT.');
  }
  const port = /:(\d+)(?:\/|$)/.exec(url)?.[1] ?? /:-(\d+)\}/.exec(url)?.[1];
  for (const key of ["start", "reset"] as const) {
    // A number after `:-` is only a variable's default.
    if (instances === 1 || !port || !new RegExp(`(?<![\\w-])${port}\\b`).test(String(app[key]))) continue;
    const message = `"${key}" names port ${port}, so every instance would use the first one's server. Write $PORT in its place.`;
    place.below(key).error("INVALID_VALUE", message);
  }
}

function checkScreen(screen: ManualFile["screen"], place: YamlCursor): void {
  if (!screen || !place.isValid()) return;
  const { width = 1600, height = 900, scale = 2 } = screen;
  if (width * height * scale ** 2 <= limits.screenPixels) return;
  const size = `${width * scale} × ${height * scale} pixels`;
  place.error(
    "LIMIT_EXCEEDED",
    `Pictures of ${size} are over the limit of ${limits.screenPixels / 1e6} megapixels.`,
  );
}

function checkRoles({ roles }: ManualFile, place: YamlCursor, known: DeclaredNames): void {
  const unique = new UniqueNames("role");
  for (const name of known.roles ?? []) {
    const verify = roles?.[name]?.verify;
    checkName("role", name, place.below(name));
    unique.claim(name, place.below(name));
    if (verify && place.below(name, "verify").isValid()) checkReference(verify, place.below(name, "verify"));
  }
}

function checkVariants({ variants, screen }: ManualFile, list: YamlCursor, known: DeclaredNames): void {
  const unique = new UniqueNames("variant");
  for (const name of known.variants ?? []) {
    const [variant, place] = [variants?.[name], list.below(name)];
    checkName("variant", name, place);
    unique.claim(name, place);
    if (name === "default")
      place.error("INVALID_NAME", '"default" stands for the edition without a variant.');
    if (!variant || !place.isValid()) continue;
    if (variant.role !== undefined) place.below("role").refer("role", variant.role, known.roles);
    if (variant.screen) checkScreen({ ...screen, ...variant.screen }, place.below("screen"));
  }
}

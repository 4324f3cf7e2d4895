import { z } from "zod";
import { media } from "./media.js";
import { redaction } from "./shot.js";
import { step } from "./step.js";
import { reference } from "./target.js";
import { may, milliseconds, mock, requestPattern, words } from "./values.js";

export const mode = z.enum(["web", "electron", "cdp"]);
export type Mode = z.infer<typeof mode>;

const screen = z
  .strictObject({
    width: may(z.number().int().min(100).max(7680), "CSS pixels. Default: 1600."),
    height: may(z.number().int().min(100).max(4320), "CSS pixels. Default: 900."),
    scale: may(z.number().min(0.5).max(4), "Picture pixels to a CSS pixel. Default: 2."),
  })
  .meta({ id: "screen", description: "The size of the browser window." });
const colorScheme = may(z.enum(["light", "dark"]), "What the browser says that it prefers. Default: light.");
const storage = may(
  z.record(z.string(), words),
  "localStorage, set before the app's first script. {locale} is filled in.",
);
const device = may(z.string(), "A phone or tablet to emulate, by Playwright's name for it, such as Pixel 7.");
const permission = z.enum([
  "geolocation",
  "notifications",
  "camera",
  "microphone",
  "clipboard-read",
  "clipboard-write",
  "midi",
  "midi-sysex",
  "background-sync",
  "ambient-light-sensor",
  "accelerometer",
  "gyroscope",
  "magnetometer",
  "payment-handler",
  "storage-access",
  "local-fonts",
  "local-network-access",
  "screen-wake-lock",
]);
const geolocation = z.strictObject({
  latitude: z.number().min(-90).max(90),
  longitude: z.number().min(-180).max(180),
  accuracy: may(z.number().min(0), "Metres. Default: 0."),
});
const texts = z.array(z.string());
const textByName = z.record(z.string(), z.string());

const app = z.strictObject({
  mode: may(mode, "web (default), electron to launch a desktop app, or cdp to attach to one."),
  url: may(
    z.string(),
    "The app's address; with `mode: cdp`, its debugging address unless `endpoint` gives that.",
  ),
  publicUrl: may(z.string(), "The address that readers know. It stands for `url` in text and pictures."),
  locales: may(
    texts.min(1),
    "The app's languages, when it has fewer than the manual. Other editions show the first.",
  ),
  endpoint: may(z.string(), "With `mode: cdp`: the debugging address."),
  executable: may(z.string(), "With `mode: electron`: the program to launch."),
  args: may(texts, "With `mode: electron`: its arguments."),
  start: may(z.string(), "A command to run when the app does not answer. It is stopped afterwards."),
  startTimeout: may(milliseconds, "Milliseconds to wait for the app after `start`. Default: 60000."),
  reset: may(z.string(), "A command that puts the app's data back before each pass."),
  instances: may(
    z.number().int().min(1).max(16),
    "Starts the app this many times, each with its own PORT and MANUALWRIGHT_INSTANCE, to run editions at once.",
  ),
  sources: may(texts, "Files and folders that --changed and --watch look at."),
  origins: may(texts, "Further origins that belong to the app."),
  headers: may(textByName, "Extra headers, sent to the app's origins only."),
  basicAuth: may(
    z.strictObject({ username: z.string(), password: z.string() }),
    "HTTP basic authentication.",
  ),
  ignoreHTTPSErrors: may(z.boolean(), "Accepts any certificate, such as a self-signed one."),
  revision: may(z.string(), "The app's revision, for evidence cards. Default: the git commit."),
});

const role = z.strictObject({
  steps: may(z.array(step), "The steps that sign in. Without them, a person signs in with `login`."),
  verify: may(reference, "An element that shows only when this role is signed in."),
});

const variant = z.strictObject({
  title: may(words, "The title of this edition."),
  variables: may(z.record(z.string(), words), "Other values for the manual's variables."),
  colorScheme,
  screen: screen.optional(),
  device,
  role: may(z.string(), "The role that every chapter of this edition runs as."),
  storage,
});

const theme = z.strictObject({
  accent: may(z.string(), 'The colour of rings, badges and headings, such as "#d92d20".'),
  logo: may(z.string(), "A picture for the cover, from the project folder."),
  font: may(z.string(), "A font family, or a font file from the project folder."),
  css: may(z.string(), "A style sheet for the web page, the site and the PDF, from the project folder."),
  paper: may(z.enum(["A4", "Letter"]), "The page size of PDF and Word."),
  newPage: may(
    z.enum(["none", "section", "chapter"]),
    "What starts a new page in PDF and Word. Default: none, so chapters run on.",
  ),
  wordTemplate: may(z.string(), "A .dotx or .docx file whose styles the Word file takes."),
  badges: may(z.enum(["letters", "numbers"]), "What the badges in pictures show. Default: letters."),
});

const review = z.strictObject({
  banned: may(z.union([texts, textByName]), "Terms to avoid: a list, or a map to the term to use."),
  ignore: may(texts, "Findings to leave out."),
});

export const manualFile = z
  .strictObject({
    title: words.describe("The manual's title: text, or a map by locale."),
    version: may(z.string(), "The product's version, shown on the cover."),
    locales: may(texts.min(1), "Language tags. The first stands in for missing translations. Default: [en]."),
    app: app.describe("The app to document, as in { url: http://127.0.0.1:3000 }."),
    screen: screen.optional(),
    device,
    permissions: may(z.array(permission), "What the browser grants without asking."),
    geolocation: may(geolocation, "Where the browser says that it is."),
    colorScheme,
    clock: may(
      z.string(),
      "Where page time starts, such as 2026-01-15T09:00:00Z. Default: now. `real` leaves time alone.",
    ),
    timezone: may(z.string(), "The browser's time zone, such as Asia/Taipei. Default: UTC."),
    random: may(z.enum(["seeded", "real"]), "Whether the page's random numbers repeat. Default: seeded."),
    timeout: may(milliseconds, "Milliseconds that a step may wait. Default: 10000."),
    storage,
    cookies: may(z.record(z.string(), words), "Cookies to set for the app. {locale} is filled in."),
    testIdAttribute: may(z.string().min(1), "The attribute that holds test ids. Default: data-testid."),
    ...media,
    theme: may(theme, "The look of the pictures and documents."),
    variables: may(z.record(z.string(), words), "By name, plain text that wording uses as {{name}}."),
    snippets: may(z.record(z.string(), words), "By name, Markdown that wording uses as {{snippet:name}}."),
    sentences: may(
      z.record(z.string(), textByName),
      "By locale, sentences and fixed words that replace or supply the built-in ones.",
    ),
    roles: may(z.record(z.string(), role), "Kinds of user, each with its sign-in."),
    redact: may(z.array(redaction), "Secrets to remove from every picture where they match."),
    hide: may(z.array(reference), "Elements to leave out of every picture."),
    mocks: may(z.array(mock), "Requests that are answered without the app."),
    reads: may(z.array(requestPattern), "Requests that look like writes and are not."),
    block: may(z.array(requestPattern), "Requests that are dropped, and not counted."),
    variants: may(z.record(z.string(), variant), "Further editions, written to <locale>.<variant>/."),
    coverage: may(
      z.strictObject({ ignore: may(z.array(reference), "Controls that need no chapter.") }),
      "Settings of the coverage command.",
    ),
    review: may(review, "Settings of the review command."),
    output: may(z.string().min(1), "The output folder. Default: output."),
  })
  .meta({ title: "manualwright manual" });
export type ManualFile = z.infer<typeof manualFile>;

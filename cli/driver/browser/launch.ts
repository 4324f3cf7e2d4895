import { stripVTControlCharacters } from "node:util";
import type { Browser } from "playwright";
import { command } from "../../report/next.js";
import { error, Failure, fail, type Problem } from "../../report/problem.js";
import { chromium } from "./chromium.js";
import { findBrowser } from "./search.js";

/** Changing one of these changes the bytes of every user's pictures. */
export const PIXEL_FLAGS = [
  "--force-color-profile=srgb",
  "--disable-partial-raster",
  "--disable-lcd-text",
  "--font-render-hinting=none",
  "--disable-smooth-scrolling",
  "--hide-scrollbars",
  // Date and time fields then take their format from `lang`, which the page script sets for a picture.
  "--enable-blink-features=LangAttributeAwareFormControlUI",
  // The last --blink-settings wins, so this repeats Playwright's mouse settings. Policy 2 stills animated images.
  "--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4,imageAnimationPolicy=2",
];

const FEATURES = [
  // The last --enable-features wins, so this repeats Playwright's two.
  "CDPScreenshotNewSurface",
  "SkipListAccountsWithoutGaiaCookies",
  "NetworkServiceInProcess2",
  // At its default level, each navigation builds a new frame and compositor: a seventh of a short chapter's cost.
  "RenderDocument:level/crashed-frame",
];

const FLAGS = [
  ...PIXEL_FLAGS,
  "--disable-background-networking",
  "--disable-gpu",
  // Two processes fewer to copy each frame and each response through.
  "--in-process-gpu",
  `--enable-features=${FEATURES.join(",")}`,
  // Frames from other sites then paint in step with their page.
  "--disable-site-isolation-trials",
];

/**
 * Chromium sets these as it starts. Adding a variable moves glibc's table under any thread that is reading it,
 * which crashes the browser now and then; changing one does not.
 */
const SET_AT_START = { FC_FONTATIONS: "1", VK_ICD_FILENAMES: "" };

/** A browser on this machine. The caller closes it, on Ctrl-C too. */
export async function launchBrowser({
  headed,
  flags = [],
}: {
  headed?: boolean;
  flags?: string[];
} = {}): Promise<Browser> {
  const found = await findBrowser({ headed });
  if (!found) throw new Failure(browserMissing());
  if (headed && process.platform === "linux" && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) {
    fail(
      "BROWSER_MISSING",
      "A browser window needs a display, and neither DISPLAY nor WAYLAND_DISPLAY is set.",
      {
        next: [command("doctor")],
      },
    );
  }
  const signals = { handleSIGINT: false, handleSIGTERM: false, handleSIGHUP: false };
  // A headless browser cannot capture when DISPLAY names a server that has gone, as after an SSH session.
  const { DISPLAY, ...withoutDisplay } = process.env;
  const env = {
    ...(process.platform === "linux" && SET_AT_START),
    ...(headed ? process.env : withoutDisplay),
  };
  return chromium()
    .launch({ executablePath: found.path, headless: !headed, args: [...FLAGS, ...flags], env, ...signals })
    .catch((cause) =>
      fail("BROWSER_MISSING", `The browser at ${found.path} did not start: ${errorSummary(cause)}`, {
        next: [command("doctor")],
      }),
    );
}

/** A browser on a Playwright server, which reaches this machine's loopback addresses through the connection. */
export async function connectBrowser(endpoint: string): Promise<Browser> {
  const headers = { "x-playwright-launch-options": JSON.stringify({ args: FLAGS }) };
  return chromium()
    .connect(endpoint, { exposeNetwork: "<loopback>", headers, timeout: 30_000 })
    .catch((cause) => {
      // The path and query of such an address are its key.
      const reason = errorSummary(cause).replace(/\b(?:wss?|https?):\/\/\S+/g, "its address");
      fail(
        "BROWSER_MISSING",
        `The Playwright server in MANUALWRIGHT_BROWSER_SERVER gave no browser: ${reason}`,
        {
          next: [command("playwright", "run-server", "--host", "0.0.0.0", "--port", 3000, "--unsafe")],
        },
      );
    });
}

function browserMissing(): Problem {
  const named = process.env.MANUALWRIGHT_BROWSER;
  return named
    ? error(
        "BROWSER_MISSING",
        `MANUALWRIGHT_BROWSER names ${named}, and there is no such file. Correct or unset it.`,
        {
          next: [command("doctor")],
        },
      )
    : error(
        "BROWSER_MISSING",
        "No Chromium, Chrome or Edge was found. Install one, or name it in MANUALWRIGHT_BROWSER.",
        {
          next: [command("playwright", "install", "chromium"), command("doctor")],
        },
      );
}

/** An error's first line, without the name of the Playwright method that threw it. */
export function errorSummary(cause: unknown): string {
  const message = stripVTControlCharacters(cause instanceof Error ? cause.message : String(cause));
  return (message.split("\n")[0] ?? "").replace(/^\w+\.\w+: (Error: )?/, "");
}

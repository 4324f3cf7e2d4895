import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { unzipSync } from "fflate";
import picomatch from "picomatch";
import type { Download } from "playwright";
import { inLocale } from "../../manifest/edition.js";
import { writeTarget } from "../../report/text.js";
import { failStep, type StepContext } from "../session/context.js";
import { finishDownloads } from "../session/download-faults.js";
import { quoted } from "../session/quoted.js";
import { ownTarget } from "../targets/resolve.js";
import type { StartedDownload } from "../window/downloads.js";
import type { ActionHandler } from "./handler.js";
import { clickOn, type LocatedClickable, locateClickable } from "./pointer.js";

/** Real time to wait for the `download` event once the page is idle. */
const DOWNLOAD_EVENT_TIMEOUT = 2000;
const LARGEST_ENTRY = 256 * 1024 * 1024;

export const download: ActionHandler<"download", LocatedClickable> = {
  locate(context, step) {
    if (context.desktop)
      failStep(
        "ACTION_FAILED",
        "A desktop app saves its files by itself, so they cannot be checked. Use `click`.",
        ["action"],
      );
    return locateClickable(context, step);
  },

  perform: (context, _step, { element }) => clickOn(context, element),

  async verify(context, step) {
    const { edition, secrets, record } = context;
    const started = await awaitDownloads(context);
    // The runner reports the dialog that was in the way.
    if (started.length === 0 && context.pages.dialogs.some(({ expected }) => !expected)) return undefined;
    if (started.length === 0) {
      const message = `${writeTarget(ownTarget(context).target)} was clicked, and no download began. If it opens a menu or a dialog, \`click\` it, and use \`download\` on the control there.`;
      failStep("DOWNLOAD_FAILED", message);
    }
    const [name, contains] = [step.name, step.contains].map((words) => inLocale(words, edition));
    const glob = name && secrets.expand(name);
    const file = started.find((each) => glob === undefined || matchesName(each.name, glob));
    if (!file?.download) {
      const names = started.map((each) => quoted(context, each.name)).join(", ");
      failStep("EXPECT_FAILED", `The downloaded file is ${names}, not ${JSON.stringify(name)}.`, ["name"]);
    }
    const bytes = await readDownload(context, file.name, file.download);
    if (contains !== undefined && !containsText(bytes, secrets.expand(contains))) {
      const hint = bytes.toString("latin1", 0, 4) === "%PDF" ? " The text of a PDF cannot be searched." : "";
      // The file may hold secrets that no screen has shown, so none of it is quoted.
      const message = `${quoted(context, file.name)} (${bytes.length} bytes) does not contain ${JSON.stringify(contains)}.${hint}`;
      failStep("EXPECT_FAILED", message, ["contains"]);
    }
    record.downloaded = file.name;
    record.contains = contains;
    return undefined;
  },
};

/** `*` and `?` only: brackets and braces are common in file names. */
function matchesName(name: string, glob: string): boolean {
  return picomatch.isMatch(name, glob.replace(/[()[\]{}!+@|]/g, "\\$&"), { dot: true, nocase: true });
}

/** An export may be prepared by a timer or by the server, long after the click. */
async function awaitDownloads(context: StepContext): Promise<StartedDownload[]> {
  const started: StartedDownload[] = [];
  const query = async (): Promise<number> => started.push(...(await finishDownloads(context)));
  await context.time.until(query, Boolean);
  const deadline = performance.now() + Math.min(DOWNLOAD_EVENT_TIMEOUT, context.timeout);
  while (started.length === 0 && performance.now() < deadline) await sleep(50).then(query);
  return started;
}

async function readDownload(context: StepContext, name: string, file: Download): Promise<Buffer> {
  const late = sleep(context.timeout, undefined, { ref: false });
  const bytes = await Promise.race([file.createReadStream().then(buffer), late]);
  if (bytes?.length) return bytes;
  const fault = bytes ? "is empty" : "has not arrived in time. Give the step a longer `timeout`";
  return failStep("DOWNLOAD_FAILED", `The download ${quoted(context, name)} ${fault}.`);
}

/** Looks in text of the usual encodings, and inside ZIP files, which Word and Excel files are. */
function containsText(bytes: Uint8Array, text: string, nested = false): boolean {
  const decoded = ["utf-8", "utf-16le", "windows-1252"].some((encoding) =>
    new TextDecoder(encoding).decode(bytes).includes(text),
  );
  if (decoded) return true;
  if (nested) {
    const escaped = text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
    // Word splits a sentence over several elements.
    return new TextDecoder()
      .decode(bytes)
      .replace(/<[^<>]*>/g, "")
      .includes(escaped);
  }
  try {
    const entries = unzipSync(bytes, { filter: ({ originalSize }) => originalSize < LARGEST_ENTRY });
    return Object.values(entries).some((entry) => containsText(entry, text, true));
  } catch {
    return false;
  }
}

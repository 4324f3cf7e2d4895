import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { glob } from "tinyglobby";
import { findProgram, isFile } from "../app/programs.js";
import { chromium } from "./chromium.js";

export interface FoundBrowser {
  path: string;
  source: "MANUALWRIGHT_BROWSER" | "Playwright" | "installed";
}

const SHELLS = ["chromium-headless-shell", "chrome-headless-shell"];
const COMMANDS = [
  ...["chromium", "chromium-browser", "google-chrome-stable", "google-chrome"],
  ...["microsoft-edge-stable", "microsoft-edge"],
];

/**
 * There is no fallback when MANUALWRIGHT_BROWSER names a missing file, since another browser would give other
 * pixels.
 */
export async function findBrowser({ headed }: { headed?: boolean } = {}): Promise<FoundBrowser | undefined> {
  const named = process.env.MANUALWRIGHT_BROWSER;
  if (named) return firstExisting([resolve(named), findProgram(named)], "MANUALWRIGHT_BROWSER");
  const commands = headed ? COMMANDS : [...SHELLS, ...COMMANDS];
  return (
    firstExisting(await downloaded(headed), "Playwright") ??
    firstExisting([...commands.map((name) => findProgram(name)), ...applications()], "installed")
  );
}

function firstExisting(
  paths: (string | undefined)[],
  source: FoundBrowser["source"],
): FoundBrowser | undefined {
  const path = paths.find((each) => each !== undefined && isFile(each));
  return path === undefined ? undefined : { path, source };
}

/** Playwright names only its full browser; the headless shell of the same revision lies beside it. */
async function downloaded(headed?: boolean): Promise<string[]> {
  const full = chromium().executablePath();
  const [, cache, revision] = /^(.*)[\\/]chromium-(\d+)[\\/]/.exec(full) ?? [];
  if (headed || cache === undefined) return [full];
  const cwd = join(cache, `chromium_headless_shell-${revision}`);
  return [...(await glob("*/chrome-headless-shell{,.exe}", { cwd, absolute: true })), full];
}

function applications(): string[] {
  if (process.platform === "darwin") {
    const folders = ["/Applications", join(homedir(), "Applications")];
    return ["Chromium", "Google Chrome", "Microsoft Edge"].flatMap((name) =>
      folders.map((folder) => join(folder, `${name}.app`, "Contents", "MacOS", name)),
    );
  }
  if (process.platform === "win32") {
    const folders = ["LOCALAPPDATA", "PROGRAMFILES", "PROGRAMFILES(X86)"].flatMap(
      (name) => process.env[name] ?? [],
    );
    return [
      "Chromium/Application/chrome.exe",
      "Google/Chrome/Application/chrome.exe",
      "Microsoft/Edge/Application/msedge.exe",
    ].flatMap((file) => folders.map((folder) => join(folder, file)));
  }
  return ["/opt/google/chrome/chrome", "/opt/microsoft/msedge/msedge"];
}

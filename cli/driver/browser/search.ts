import { statSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { glob } from "tinyglobby";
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

/** A MANUALWRIGHT_BROWSER that leads nowhere finds nothing: another browser would give other pixels. */
export async function findBrowser({ headed }: { headed?: boolean } = {}): Promise<FoundBrowser | undefined> {
  const named = process.env.MANUALWRIGHT_BROWSER;
  if (named) return firstOf([resolve(named), ...onPath(named)], "MANUALWRIGHT_BROWSER");
  const commands = headed ? COMMANDS : [...SHELLS, ...COMMANDS];
  return (
    firstOf(await downloaded(headed), "Playwright") ??
    firstOf([...commands.flatMap(onPath), ...applications()], "installed")
  );
}

function firstOf(paths: string[], source: FoundBrowser["source"]): FoundBrowser | undefined {
  const path = paths.find(isFile);
  return path === undefined ? undefined : { path, source };
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

function onPath(name: string): string[] {
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  return folders.map((folder) => join(folder, name));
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

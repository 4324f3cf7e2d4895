import { InvalidArgumentError, Option } from "commander";
import type { BuildFormat } from "../../output/build.js";
import type { CommandSpec } from "../command.js";
import { flags } from "./flags.js";

const formatNames: Record<string, BuildFormat> = {
  html: "html",
  site: "site",
  llms: "llms",
  "llms.txt": "llms",
  pdf: "pdf",
  docx: "docx",
  word: "docx",
  md: "md",
  markdown: "md",
  video: "video",
  mp4: "video",
  gif: "gif",
  walkthrough: "walkthrough",
  tour: "tour",
};

function addFormats(list: string, earlier: string[] = []): string[] {
  const names = list
    .toLowerCase()
    .split(/[,\s]+/)
    .filter(Boolean);
  if (names.length === 0 || names.some((name) => !Object.hasOwn(formatNames, name))) {
    throw new InvalidArgumentError(
      "Choose among html, site, pdf, docx, md, llms, video, gif, walkthrough and tour.",
    );
  }
  return [...earlier, ...names.flatMap((name) => formatNames[name] ?? [])];
}

export const publishing: CommandSpec[] = [
  {
    name: "build",
    summary: "make the web page, site, PDF and Word file from the last run, without the app",
    options: [
      new Option(
        "--to <formats>",
        "html, site, pdf, docx, md, llms, video, gif, walkthrough or tour, with commas between (default: all but site, llms and gif)",
      ).argParser(addFormats),
      flags.locale(),
      flags.variant(),
      new Option("--allow-stale", "use Records that are out of date, and leave out chapters that have none"),
      new Option("--force", "overwrite generated files that were edited by hand"),
    ],
    load: () => import("../build.js"),
  },
];

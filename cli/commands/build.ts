import { type BuildOptions, type BuildResult, buildManual } from "../output/build.js";
import type { Command } from "./command.js";

const names = {
  md: "Markdown",
  video: "Video",
  gif: "GIF",
  walkthrough: "Walkthrough",
  tour: "Tour",
  llms: "llms.txt",
  docx: "Word",
  pdf: "PDF",
  site: "Site",
  html: "Web page",
};

export default {
  execute: (options, context) => buildManual(context, options),
  describe: ({ documents }) =>
    Object.entries(names).flatMap(([format, name]) =>
      documents
        .filter((document) => document.format === format)
        .map(({ file }) => `${name.padEnd(9)} ${file}`),
    ),
} satisfies Command<BuildOptions, BuildResult>;

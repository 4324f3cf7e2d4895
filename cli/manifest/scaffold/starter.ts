import { existsSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { packageFile } from "../package-file.js";
import { inline } from "../yaml/inline.js";

const schemas = ["manifest/manual.schema.json", "manifest/schema.json"];

export const STARTER_CHAPTER = "manifest/10-overview.yaml";

/** By path from the project folder, the files of a new project that passes `run` as it is. */
export function starterFiles(root: string, url: string): Record<string, string> {
  const installed = installedCopy(root);
  const schemaFolder = installed
    ? `${relative(join(root, "manifest"), installed).replaceAll("\\", "/")}/manifest/`
    : "";
  // Without a copy in node_modules, a path to ours would hold on this machine alone.
  const copies = installed ? [] : schemas.map((file) => [file, readFileSync(packageFile(file), "utf8")]);
  return {
    ...Object.fromEntries(copies),
    [STARTER_CHAPTER]: chapter(schemaFolder),
    "manifest/manual.yaml": manual(schemaFolder, url),
  };
}

function installedCopy(folder: string): string | undefined {
  const copy = join(folder, "node_modules", "manualwright");
  if (existsSync(copy)) return copy;
  return dirname(folder) === folder ? undefined : installedCopy(dirname(folder));
}

function manual(schemaFolder: string, url: string): string {
  return `# yaml-language-server: $schema=${schemaFolder}manual.schema.json
title: User manual
locales: [en]
app:
  url: ${inline(url, false)}
  # start: npm run dev    # run when the URL does not answer, and stopped afterwards
  # reset: npm run seed   # puts the app's data back before each pass
# Page time starts here on every run, so that dates in pictures stay the same.
clock: ${new Date().toISOString().slice(0, 10)}T09:00:00Z
`;
}

function chapter(schemaFolder: string): string {
  return `# yaml-language-server: $schema=${schemaFolder}schema.json
title: Overview
intro: This is the first screen that you see.
steps:
  # \`manualwright probe\` lists the targets that a step can use, as in:
  # - { action: click, target: { role: button, name: Sign in } }
  - { action: screenshot, caption: The start page }
`;
}

import { resolve } from "node:path";
import { writeAgentSetup } from "../agent/setup.js";
import { isProject, projectAbove } from "../manifest/folder.js";
import { completeUrl } from "../manifest/load.js";
import { starterFiles } from "../manifest/scaffold/starter.js";
import { ignoreEnvFile, writeMissing } from "../manifest/scaffold/write-missing.js";
import { asCalled } from "../report/caller.js";
import { command } from "../report/next.js";
import { warning } from "../report/problem.js";
import type { Command } from "./command.js";

const USUAL_URL = "http://localhost:3000";

interface InitResult {
  root: string;
  written: string[];
  /** Files that were there already, and were left as they are. */
  kept: string[];
  /** The app's address in a new manual.yaml. */
  url?: string;
  next: string[];
}

export default {
  async execute({ url: given, agents }, { cwd, project }) {
    const addsOnly = agents && given === undefined && project === undefined;
    const root = (addsOnly && projectAbove(cwd)) || resolve(cwd, project ?? ".");
    const url = isProject(root) ? undefined : completeUrl(given ?? USUAL_URL);
    const parts = [
      await writeMissing(root, url === undefined ? {} : starterFiles(root, url)),
      ...(url === undefined ? [] : [await ignoreEnvFile(root)]),
      ...(agents ? [await writeAgentSetup(root)] : []),
    ];
    const [written, kept] = [parts.flatMap((part) => part.written), parts.flatMap((part) => part.kept)];
    const next = [command("probe"), command("run")].map((line) => asCalled(line, { given: project }));
    const message =
      "This is a project already, and its manifests were left as they are. The address is `app.url` in manual.yaml.";
    const ignored = url === undefined && (given !== undefined || !agents);
    const problems = ignored ? [warning("PROJECT_EXISTS", message, { next: [command("validate")] })] : [];
    return { result: { root, written, kept, url, next }, problems };
  },
  describe: ({ written, kept, url, next }) => [
    ...written.map((file) => `Wrote ${file}`),
    ...kept.map((file) => `Kept your own ${file}`),
    ...(url === undefined ? [] : [`The manual is of the app at ${url}.`]),
    ...next.map((line) => `Next: ${line}`),
  ],
} satisfies Command<{ url?: string; agents?: boolean }, InitResult>;

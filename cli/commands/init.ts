import { resolve } from "node:path";
import { writeAgentSetup } from "../agent/setup.js";
import type { Exploration } from "../authoring/explore/findings.js";
import { describeExploration } from "../authoring/explore/summary.js";
import { isProject, projectAbove } from "../manifest/folder.js";
import { completeUrl } from "../manifest/load.js";
import { STARTER_CHAPTER, starterFiles } from "../manifest/scaffold/starter.js";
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
  async execute({ url: given, agents, explore }, context) {
    const { cwd, project } = context;
    const addsOnly = agents && given === undefined && project === undefined;
    const root = (addsOnly && projectAbove(cwd)) || resolve(cwd, project ?? ".");
    const url = isProject(root) ? undefined : completeUrl(given ?? USUAL_URL);
    const files = url === undefined ? {} : starterFiles(root, url);
    // The draft of the start page takes the place of the first chapter.
    if (explore) delete files[STARTER_CHAPTER];
    const parts = [
      await writeMissing(root, files),
      ...(url === undefined ? [] : [await ignoreEnvFile(root)]),
      ...(agents ? [await writeAgentSetup(root)] : []),
    ];
    const [written, kept] = [parts.flatMap((part) => part.written), parts.flatMap((part) => part.kept)];
    const next = [command("probe"), command("run")].map((line) => asCalled(line, { given: project }));
    const message =
      "This is a project already, and its manifests were left as they are. The address is `app.url` in manual.yaml.";
    const ignored = url === undefined && (given !== undefined || !agents);
    const problems = ignored ? [warning("PROJECT_EXISTS", message, { next: [command("validate")] })] : [];
    const result = { root, written, kept, url, next };
    if (!explore) return { result, problems };
    const { default: exploring } = await import("./explore.js");
    const explored = await exploring.execute({ write: true }, { ...context, project: root });
    const all = [...written, ...explored.result.written];
    return {
      result: { ...explored.result, ...result, written: all, next: next.slice(1) },
      problems: [...problems, ...explored.problems],
    };
  },
  describe: (result) => [
    ...("screens" in result ? describeExploration(result) : result.written.map((file) => `Wrote ${file}`)),
    ...result.kept.map((file) => `Kept your own ${file}`),
    ...(result.url === undefined ? [] : [`The manual is of the app at ${result.url}.`]),
    ...result.next.map((line) => `Next: ${line}`),
  ],
} satisfies Command<
  { url?: string; agents?: boolean; explore?: boolean },
  InitResult | (InitResult & Exploration)
>;

import { draftMap } from "../agent/context/draft.js";
import {
  describeExploration,
  type Exploration,
  type ExploreOptions,
  exploreApp,
} from "../authoring/explore/index.js";
import { openProject } from "../manifest/load.js";
import { asCalled } from "../report/caller.js";
import { command } from "../report/next.js";
import type { Command } from "./command.js";

export default {
  async execute(options, context) {
    const { result, problems } = await exploreApp(context, options);
    const role = options.role === undefined ? [] : ["--role", options.role];
    const after = options.write ? command("run") : command("explore", ...role, "--write");
    const next = [options.url === undefined ? after : command("init", "--url", options.url, "--explore")].map(
      (line) => asCalled(line, { given: context.project }),
    );
    if (!options.write) return { result: { ...result, next }, problems };
    const map = await draftMap((await openProject(context)).project);
    const written = [...result.written, ...map.result.written];
    return { result: { ...result, written, next }, problems: [...problems, ...map.problems] };
  },
  describe: (result) => [...describeExploration(result), ...result.next.map((line) => `Next: ${line}`)],
} satisfies Command<ExploreOptions, Exploration & { next: string[] }>;

import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { stripVTControlCharacters } from "node:util";
import { spawnInProject } from "../../driver/app/index.js";
import { isFromEnvFile } from "../../manifest/loading/env-file.js";
import { findVariables, readsEnvironment } from "../../manifest/variables.js";
import { command } from "../../report/next.js";
import { error, fail, type Problem } from "../../report/problem.js";
import { disclose } from "../../secrets/disclose.js";
import { projectSecrets } from "../../secrets/store.js";
import { listProjectVariables } from "../reach.js";
import { isMissingProgram } from "./missing-program.js";
import type { Task } from "./task.js";
import type { WorkingCopy } from "./working-copy.js";

export interface AgentRun {
  agent: string;
  prompt: string;
  /** Milliseconds that the agent has left. */
  timeLeft: number;
}

/** Runs the agent once, and ends all that it started. Gives a problem unless it ended well. */
export async function runAgent(
  task: Task,
  copy: WorkingCopy,
  { agent, prompt, timeLeft }: AgentRun,
): Promise<Problem | undefined> {
  const secrets = projectSecrets(task.project);
  const running = spawnInProject({ ...task.project, root: copy.root }, agent, undefined, {
    env: environmentIn(copy, task),
    input: prompt,
    onLine: (line) => task.progress(`  | ${disclose(stripVTControlCharacters(line), secrets)}`),
  });
  const waiting = new AbortController();
  const late = sleep(timeLeft, undefined, { signal: AbortSignal.any([task.signal, waiting.signal]) });
  const end = await Promise.race([running.ended, late.catch(() => undefined)]);
  waiting.abort();
  await running.stop();
  task.signal.throwIfAborted();
  const next = [command("author", "--help")];
  if (end === 0) return undefined;
  if (end === undefined)
    return error("AGENT_TIMED_OUT", "The agent used up its time (--timeout), and was stopped.", { next });
  const message = `The agent ${end}.${running.outputTail()}`;
  const env = environmentIn(copy, task);
  env.PATH += delimiter + join(copy.root, "node_modules", ".bin");
  if (isMissingProgram(agent, end, { env, cwd: copy.root, platform: process.platform }))
    fail("AGENT_NOT_FOUND", message, { next });
  return error("AGENT_FAILED", message, { next });
}

/** Leaves out the variables of npm and the shell that point to the original project. Of .env, only what the manifests name is passed on. */
function environmentIn({ root, bin }: WorkingCopy, { project, variables }: Task): NodeJS.ProcessEnv {
  const named = findVariables([project.manual, listProjectVariables(project), variables]).filter(
    readsEnvironment,
  );
  const isPrivate = (name: string): boolean =>
    isFromEnvFile(name) && !named.some((each) => each.name === name);
  const kept = Object.entries(process.env).filter(
    ([name]) => !/^(npm_|(INIT_CWD|OLDPWD|PATH)$)/i.test(name) && !isPrivate(name),
  );
  return { ...Object.fromEntries(kept), PWD: root, PATH: [bin, process.env.PATH].join(delimiter) };
}

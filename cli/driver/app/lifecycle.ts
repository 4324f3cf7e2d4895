import { execFile } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import type { Project } from "../../manifest/project.js";
import type { Mode } from "../../manifest/schema/manual.js";
import { command } from "../../report/next.js";
import { error, Failure, fail } from "../../report/problem.js";
import { disclose } from "../../secrets/disclose.js";
import { PROBLEM } from "../../secrets/shapes.js";
import { projectSecrets } from "../../secrets/store.js";
import { isAppUp, pingApp, readinessUrl, resolveMode } from "./address.js";
import { type AppInstance, instanceEnvironment } from "./instance.js";
import { type AppProcess, spawnInProject } from "./process.js";

export const START_TIMEOUT = 60_000;
const RESET_TIMEOUT = 600_000;

export interface RunningApp {
  /** False when it was running already. */
  started: boolean;
  /** Stops the app if we started it. */
  stop(): Promise<void>;
}

export async function startApp(
  project: Project,
  { mode, instance, signal }: { mode?: Mode; instance?: AppInstance; signal: AbortSignal },
): Promise<RunningApp> {
  const address = readinessUrl(project, mode, instance?.port);
  const { start } = project.manual.app;
  const answer = address === undefined ? "answers" : await pingApp(address, pingTimeout(project), signal);
  signal.throwIfAborted();
  if (address === undefined || answer === "answers" || (answer === "gateway" && start === undefined)) {
    return { started: false, stop: async () => {} };
  }
  if (start === undefined) {
    const port =
      resolveMode(project, mode) === "cdp"
        ? " It needs --remote-debugging-port, which Chrome 136 and later ignore without a --user-data-dir of its own."
        : "";
    throw appDown(
      project,
      mode,
      `does not answer. Start it, or give the command that does as \`app.start\`.${port}`,
    );
  }
  const app = spawnInProject(project, start, undefined, { env: instanceEnvironment(project, instance) });
  try {
    await waitForApp(project, app, address, signal);
    return { started: true, stop: app.stop };
  } catch (cause) {
    await app.stop();
    throw cause;
  }
}

/** A development server may compile the whole app before its first answer. */
function pingTimeout({ manual }: Project): number {
  return manual.app.startTimeout ?? Math.max(manual.timeout ?? 0, 20_000);
}

async function waitForApp(
  project: Project,
  app: AppProcess,
  address: string,
  signal: AbortSignal,
): Promise<void> {
  const { start = "", startTimeout = START_TIMEOUT, instances = 1 } = project.manual.app;
  const deadline = Date.now() + startTimeout;
  // A command that ends well may have left the app running behind it, as `docker compose up -d` does.
  let fault: 0 | string = 0;
  void app.ended.then((end) => {
    fault = end;
  });
  while (!fault && Date.now() < deadline) {
    if ((await pingApp(address, Math.max(deadline - Date.now(), 1), signal)) === "answers") return;
    await sleep(50, undefined, { signal });
  }
  const why = fault || `ran, and ${startTimeout} ms (\`app.startTimeout\`) have passed`;
  const advice =
    instances > 1
      ? " With `app.instances`, it must listen on the port in PORT, and keep its data apart by MANUALWRIGHT_INSTANCE."
      : "";
  const message = disclose(
    `The app at ${address} does not answer: \`${start}\` ${why}.${advice}`,
    projectSecrets(project),
  );
  fail("APP_DOWN", message + app.outputTail(), {
    ...project.origin.at("app", "start"),
    next: [command("doctor")],
  });
}

export function appDown(project: Project, mode: Mode | undefined, what: string): Failure {
  const key =
    resolveMode(project, mode) === "cdp" && project.manual.app.endpoint !== undefined ? "endpoint" : "url";
  const problem = error("APP_DOWN", `The app at ${project.manual.app[key]} ${what}`, {
    ...project.origin.at("app", key),
    next: [command("doctor")],
  });
  return new Failure(disclose(problem, projectSecrets(project), PROBLEM));
}

export async function resetApp(project: Project, signal: AbortSignal, instance?: AppInstance): Promise<void> {
  const { reset } = project.manual.app;
  if (reset === undefined) return;
  const env = instanceEnvironment(project, instance);
  const running = spawnInProject(project, reset, undefined, { input: "", env });
  const waiting = new AbortController();
  const late = sleep(RESET_TIMEOUT, "did not end in ten minutes", {
    signal: AbortSignal.any([signal, waiting.signal]),
  });
  const end = await Promise.race([running.ended, late.catch(() => "was interrupted")]);
  waiting.abort();
  if (end === 0) return running.release();
  await running.stop();
  signal.throwIfAborted();
  if (!(await isAppUp(project, undefined, instance?.port)))
    throw appDown(project, undefined, "stopped answering.");
  fail("RESET_FAILED", disclose(`\`${reset}\` ${end}.`, projectSecrets(project)) + running.outputTail(), {
    ...project.origin.at("app", "reset"),
    next: [disclose(reset, projectSecrets(project))],
  });
}

/** `app.revision`, else the commit that the project folder is at. */
export async function appRevision(project: Project): Promise<string | undefined> {
  const { revision } = project.manual.app;
  const secrets = projectSecrets(project);
  if (revision !== undefined) return disclose(secrets.expand(revision), secrets);
  return promisify(execFile)("git", ["rev-parse", "HEAD"], { cwd: project.root }).then(
    ({ stdout }) => stdout.trim(),
    () => undefined,
  );
}

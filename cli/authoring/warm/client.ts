import { spawn } from "node:child_process";
import { once } from "node:events";
import { connect, type Socket } from "node:net";
import { dirname, resolve } from "node:path";
import type { Listing } from "../../driver/targets/index.js";
import { projectAbove, type Where } from "../../manifest/folder.js";
import { command } from "../../report/next.js";
import { Failure, fail, type Outcome, type Problem } from "../../report/problem.js";
import { logVerbose } from "../../report/verbose.js";
import type { ProbeOptions } from "../probe.js";
import { keepWarmSeconds, type ProbeReply, receive, SERVER_SCRIPT, send, socketPath } from "./socket.js";

/** Has the project's probe server do the work, and starts it if need be. Gives nothing when the caller must do it. */
export async function probeInWarmBrowser(
  { cwd, project, signal }: Where & { signal: AbortSignal },
  options: ProbeOptions,
): Promise<Outcome<Listing> | undefined> {
  const root = project === undefined ? projectAbove(cwd) : resolve(cwd, project);
  const isOrdinary =
    !options.headed && !options.pick && options.url === undefined && options.mode === undefined;
  const path = root !== undefined && isOrdinary && keepWarmSeconds() > 0 && socketPath(root);
  if (!path) return undefined;
  const socket = (await tryConnect(path)) ?? (await startServer(path, root).then(() => tryConnect(path)));
  if (!socket) return undefined;
  const replies: ProbeReply[] = [];
  const closed = receive<ProbeReply>(socket, (reply) =>
    "verbose" in reply ? logVerbose(() => reply.verbose) : replies.push(reply),
  );
  // The server takes this for Ctrl-C, and closes its end once it has stopped the app and the browser.
  signal.addEventListener("abort", () => socket.end());
  if (signal.aborted) socket.end();
  else send(socket, { cwd, project, env: process.env, options });
  await closed;
  signal.throwIfAborted();
  const last = replies.at(-1);
  if (!last) return undefined;
  if ("outcome" in last) return last.outcome;
  if ("failure" in last) throw new Failure(...(last.failure as [Problem]));
  fail("BROWSER_CRASHED", "The process that keeps the browser open ended during the probe.", {
    next: [command("doctor")],
  });
}

async function tryConnect(path: string): Promise<Socket | undefined> {
  const socket = connect(path);
  return once(socket, "connect").then(
    () => socket,
    () => undefined,
  );
}

/** Resolves when it listens, or has given up. */
async function startServer(path: string, root: string): Promise<void> {
  const server = spawn(process.execPath, [SERVER_SCRIPT, path, root], {
    cwd: dirname(path),
    detached: true,
    stdio: ["ignore", "ignore", "ignore", "ipc"],
  });
  server.unref();
  await once(server, "disconnect").catch(() => {});
}

// The process that keeps a browser open between one project's probes. Arguments: its socket, and the project folder.
import { once } from "node:events";
import { chmodSync, existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { createServer, type Socket } from "node:net";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { bugProblem, expectedProblems } from "../../report/thrown.js";
import { setVerboseSink } from "../../report/verbose.js";
import { disclose } from "../../secrets/disclose.js";
import { DOCUMENT, PROBLEM } from "../../secrets/shapes.js";
import { commandSecrets } from "../../secrets/store.js";
import { probeScreen } from "../probe.js";
import { KeptBrowser } from "./kept-browser.js";
import { keepWarmSeconds, type ProbeReply, type ProbeRequest, receive, send } from "./socket.js";

/** For one user, over all projects. */
const MAX_SERVERS = 3;
const CHECK_INTERVAL = 500;

const [path = "", root = ""] = process.argv.slice(2);
const stop = new AbortController();
const browser = new KeptBrowser();
let serving: Promise<void> | undefined;
let lastUsed = Date.now();

async function probe({ cwd, project, env, options }: ProbeRequest): Promise<ProbeReply> {
  for (const name of Object.keys(process.env)) if (!(name in env)) delete process.env[name];
  Object.assign(process.env, env);
  try {
    process.chdir(cwd);
    const outcome = await probeScreen({ cwd, project, signal: stop.signal }, options, browser.visit);
    return { outcome: disclose(outcome, commandSecrets, DOCUMENT) };
  } catch (thrown) {
    const expected = expectedProblems(thrown, stop.signal);
    if (!expected) stop.abort();
    return { failure: disclose(expected ?? [bugProblem(thrown)], commandSecrets, PROBLEM) };
  }
}

function accept(socket: Socket): void {
  let isWaiting = false;
  const serve = async (request: ProbeRequest): Promise<void> => {
    isWaiting = true;
    send(socket, { accepted: true });
    setVerboseSink((line) => isWaiting && send(socket, { verbose: disclose(line, commandSecrets) }));
    const reply = await probe(request);
    if (stop.signal.aborted) await browser.close();
    isWaiting = false;
    lastUsed = Date.now();
    serving = undefined;
    send(socket, reply);
    socket.end();
  };
  const onClientGone = (): void => (isWaiting ? stop.abort() : void socket.end());
  socket.on("end", onClientGone);
  void receive<ProbeRequest>(socket, (request) => {
    if (serving || stop.signal.aborted) socket.end();
    else serving = serve(request);
  }).then(onClientGone);
}

/** A server ends when its socket is gone. */
function removeOldestSockets(): void {
  const folder = dirname(path);
  const created = (file: string): number => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const files = readdirSync(folder).map((name) => join(folder, name));
  for (const file of files.sort((a, b) => created(b) - created(a)).slice(MAX_SERVERS - 1))
    rmSync(file, { force: true });
}

for (const event of ["SIGINT", "SIGTERM", "SIGHUP", "uncaughtException"])
  process.on(event, () => stop.abort());
rmSync(path, { force: true });
removeOldestSockets();
await once(createServer({ allowHalfOpen: true }, accept).listen(path), "listening");
chmodSync(path, 0o600);
const identity = (): string => String(statSync(path, { throwIfNoEntry: false })?.ctimeMs);
const own = identity();
process.disconnect?.();

const isWanted = (): boolean =>
  identity() === own && existsSync(root) && Date.now() - lastUsed < keepWarmSeconds() * 1000;
while (!stop.signal.aborted && (serving || isWanted())) await sleep(CHECK_INTERVAL);
stop.abort();
if (identity() === own) rmSync(path);
await serving;
await browser.close();
process.exit();

import { lstatSync, mkdirSync, statSync } from "node:fs";
import type { Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Listing } from "../../driver/targets/index.js";
import { packageFile } from "../../manifest/package-file.js";
import { hashValue } from "../../record/hash.js";
import type { Outcome, Problem } from "../../report/problem.js";
import type { ProbeOptions } from "../probe.js";

export const SERVER_SCRIPT = packageFile("dist", "probe-server.js");
/** What Node and the browser read once, as they start. */
const READ_AT_START =
  /^(MANUALWRIGHT_BROWSER|PLAYWRIGHT_|NODE_|FONTCONFIG|LANG|LC_|TZ$|HOME$|PATH$)|_PROXY$/i;
/** In bytes, on macOS. A longer path is cut short. */
const MAX_SOCKET_PATH = 103;

export interface ProbeRequest {
  cwd: string;
  project?: string;
  env: NodeJS.ProcessEnv;
  options: ProbeOptions;
}

/** A server that is busy, or about to end, closes the connection without `accepted`. */
export type ProbeReply =
  { accepted: true } | { verbose: string } | { outcome: Outcome<Listing> } | { failure: Problem[] };

/** How long a browser outlives its last probe. */
export function keepWarmSeconds(): number {
  return Number(process.env.MANUALWRIGHT_KEEP_WARM?.trim() || 180) || 0;
}

/** The socket of this project's server, or nothing where there is no place that only this user can reach. */
export function socketPath(root: string): string | undefined {
  const uid = process.getuid?.();
  if (uid === undefined) return undefined;
  const folder = join(process.env.XDG_RUNTIME_DIR || tmpdir(), `manualwright-user-${uid}`);
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
  } catch {
    return undefined;
  }
  const stats = lstatSync(folder);
  if (!stats.isDirectory() || stats.uid !== uid || stats.mode & 0o077) return undefined;
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => READ_AT_START.test(name)));
  const path = join(folder, hashValue([root, SERVER_SCRIPT, statSync(SERVER_SCRIPT).ctimeMs, env]));
  return Buffer.byteLength(path) <= MAX_SOCKET_PATH ? path : undefined;
}

export function send(socket: Socket, message: ProbeRequest | ProbeReply): void {
  socket.write(`${JSON.stringify(message)}\n`);
}

/** Calls `listener` with each message, and resolves when the connection has closed. */
export function receive<Message>(socket: Socket, listener: (message: Message) => void): Promise<void> {
  createInterface(socket)
    .on("line", (line) => listener(JSON.parse(line)))
    .on("error", () => {});
  return new Promise((resolve) => socket.on("error", () => {}).on("close", () => resolve()));
}

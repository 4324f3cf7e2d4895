import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { Socket } from "node:net";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { stripVTControlCharacters } from "node:util";
import type { Project } from "../../manifest/project.js";
import { disclose } from "../../secrets/disclose.js";
import { projectSecrets } from "../../secrets/store.js";

const KEPT_CHARACTERS = 16_000;
const QUOTED_LINES = 12;
const STACK_FRAME = /^\s+at .*:\d+\)?(?: \{)?$/;
const STOP_TIMEOUT = 3000;

export interface AppProcess {
  /** 0, or how it ended otherwise, in words that follow its name. */
  ended: Promise<0 | string>;
  output(): string;
  /** The end of its output as a paragraph for a message, without secrets. */
  outputTail(): string;
  /** Ends it with all that it started. */
  stop(): Promise<void>;
  /** Leaves the processes that it started running. */
  release(): void;
}

export interface ProcessOptions {
  /** In place of our own environment. */
  env?: NodeJS.ProcessEnv;
  input?: string;
  onLine?(line: string): void;
}

/** Runs a shell command, or with `args` a program, in the project folder and in a process group of its own. */
export function spawnInProject(
  project: Project,
  program: string,
  args?: string[],
  { input, onLine, ...options }: ProcessOptions = {},
): AppProcess {
  const { ELECTRON_RUN_AS_NODE: _, ...env } = options.env ?? process.env;
  const path = Object.keys(env).find((name) => name.toUpperCase() === "PATH") ?? "PATH";
  const child = spawn(program, args ?? [], {
    cwd: project.root,
    env: { ...env, [path]: [join(project.root, "node_modules", ".bin"), env[path]].join(delimiter) },
    shell: args === undefined,
    detached: process.platform !== "win32",
    // Vite and others take the end of their input as the order to quit, so a server's input stays open.
    stdio: "pipe",
  });
  if (input !== undefined) child.stdin.on("error", () => {}).end(input);
  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    if (onLine) createInterface(stream).on("line", onLine);
    stream.setEncoding("utf8").on("data", (text: string) => {
      output = (output + text).slice(-KEPT_CHARACTERS);
    });
  }
  // `close` fires when the last process that shares its output has exited. Polling the process group would count
  // zombies.
  const closed = new Promise((resolve) => child.on("close", resolve));
  const closedWithin = (ms: number): Promise<unknown> => Promise.race([closed, sleep(ms, 0, { ref: false })]);
  const ended = new Promise<0 | string>((resolve) => {
    child.on("error", (cause) => resolve(`could not be started (${cause.message})`));
    child.on("exit", async (code, signal) => {
      await closedWithin(100);
      resolve(code === 0 ? 0 : `ended with ${signal ?? `exit code ${code}`}`);
    });
  });
  const kill = (): void => signalGroup(child, "SIGKILL");
  const release = (): void => {
    process.off("exit", kill);
    for (const stream of child.stdio) if (stream instanceof Socket) stream.unref();
  };
  process.on("exit", kill);
  return {
    ended,
    output: () => output,
    outputTail: () => quote(disclose(stripVTControlCharacters(output), projectSecrets(project))),
    async stop() {
      signalGroup(child, "SIGTERM");
      await closedWithin(STOP_TIMEOUT);
      kill();
      await closedWithin(STOP_TIMEOUT);
      release();
    },
    release,
  };
}

function quote(output: string): string {
  // The frames of a stack trace would push out the line above them, which names the cause.
  const lines = output.split(/[\r\n]+/).filter((line) => line.trim() !== "" && !STACK_FRAME.test(line));
  if (lines.length === 0) return " It printed nothing.";
  return [" Its last output:", ...lines.slice(-QUOTED_LINES).map((line) => line.slice(0, 300))].join("\n  ");
}

function signalGroup({ pid, exitCode }: ChildProcess, signal: NodeJS.Signals): void {
  if (pid === undefined) return;
  try {
    if (process.platform !== "win32") process.kill(-pid, signal);
    // Windows has no groups, and soon gives an ended process's id to another.
    else if (exitCode === null) spawnSync("taskkill", ["/pid", String(pid), "/T", "/F"]);
  } catch {
    // The whole group has gone already.
  }
}

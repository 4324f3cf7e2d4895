#!/usr/bin/env node
import { resolve } from "node:path";
import type { Command } from "./commands/command.js";
import { type Call, readCommandLine } from "./commands/parsing/command-line.js";
import { agents } from "./commands/specs/agents.js";
import { checking } from "./commands/specs/checking.js";
import { probing } from "./commands/specs/probing.js";
import { publishing } from "./commands/specs/publishing.js";
import { recording } from "./commands/specs/recording.js";
import { repairing } from "./commands/specs/repairing.js";
import { running } from "./commands/specs/running.js";
import { setup } from "./commands/specs/setup.js";
import { signIn } from "./commands/specs/sign-in.js";
import { projectAbove } from "./manifest/folder.js";
import { recoverOutput } from "./output/files/project-lock.js";
import { forCaller } from "./report/caller.js";
import { exitCodeFor, toDocument } from "./report/document.js";
import { Printer } from "./report/printer.js";
import type { Outcome } from "./report/problem.js";
import { bugProblem, expectedProblems } from "./report/thrown.js";
import { setVerboseSink } from "./report/verbose.js";
import { disclose } from "./secrets/disclose.js";
import { DOCUMENT } from "./secrets/shapes.js";
import { commandSecrets } from "./secrets/store.js";

const specs = [setup, recording, probing, running, publishing, checking, repairing, signIn, agents].flat();
const args = process.argv.slice(2);
const call: Call = { name: "", json: args.includes("--json"), options: {} };
const printer = new Printer(() => call.json);
const stop = new AbortController();

function progress(text: string, count?: { done: number; total: number }): void {
  printer.progress(disclose(text, commandSecrets), count);
}

function report(
  outcome: Outcome<unknown>,
  describe: () => string[],
  lead?: () => string[] | undefined,
): void {
  const where = { given: call.project, found: projectAbove(process.cwd()) };
  const problems = forCaller(outcome.problems, where);
  const document = toDocument(call.name, { result: outcome.result, problems });
  printer.report(disclose(document, commandSecrets, DOCUMENT), describe, lead);
  process.exitCode = exitCodeFor(problems);
}

async function main(): Promise<void> {
  readCommandLine(args, specs, call);
  if (call.verbose) setVerboseSink((line) => progress(`${(performance.now() / 1000).toFixed(2)}s ${line}`));
  const { spec, text = "" } = call;
  if (!spec) return report({ result: { text }, problems: [] }, () => [text.trimEnd()]);
  const root = call.project === undefined ? projectAbove(process.cwd()) : resolve(call.project);
  if (root !== undefined) await recoverOutput(root);
  const command = (await spec.load()).default as Command<unknown, unknown>;
  const round = (outcome: Outcome<unknown>) =>
    report(
      outcome,
      () => command.describe(outcome.result),
      () => command.lead?.(outcome.result),
    );
  const announce = (text: string): void => printer.progress(disclose(text, commandSecrets, "ours"));
  const context = {
    cwd: process.cwd(),
    project: call.project,
    signal: stop.signal,
    progress,
    announce,
    round,
  };
  round(await command.execute(call.options, context));
}

function reportThrown(thrown: unknown): void {
  const expected = expectedProblems(thrown, stop.signal);
  if (!expected && thrown instanceof Error && thrown.stack)
    printer.stackTrace(disclose(thrown.stack, commandSecrets));
  report({ result: {}, problems: expected ?? [bugProblem(thrown)] }, () => []);
}

const SECOND_SIGNAL_MS = 1000;
let stoppedAt = 0;
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
  process.on(signal, () => {
    // Under npm one Ctrl-C arrives twice, from the terminal and from npm. Only a later one exits without cleaning up.
    if (stop.signal.aborted && Date.now() - stoppedAt > SECOND_SIGNAL_MS) process.exit(130);
    stoppedAt ||= Date.now();
    stop.abort();
  });
}

const uncaught = new Promise<never>((_resolve, reject) => {
  process.on("uncaughtException", (thrown) => stop.signal.aborted || reject(thrown));
});
await Promise.race([main(), uncaught]).catch(reportThrown);
await printer.flush();
process.exit();

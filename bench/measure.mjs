import { readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { execa } from "execa";

const peakMemory = fileURLToPath(new URL("peak-memory.cjs", import.meta.url));

/**
 * Times one whole Node process. `clear` names what is deleted first, and `verify` throws unless the work
 * was really done.
 */
export async function measure({ cwd, args, env, clear = [], exitCode = 0, memory = false, verify }) {
  for (const path of clear) await rm(join(cwd, path), { recursive: true, force: true });
  const memoryFile = join(cwd, "peak-memory");
  const words = memory ? ["--require", peakMemory, ...args] : args;
  const started = performance.now();
  const ran = await execa(process.execPath, words, {
    cwd,
    reject: false,
    env: { BENCH_MEMORY_FILE: memoryFile, MANUALWRIGHT_KEEP_WARM: "0", ...env },
  });
  const seconds = (performance.now() - started) / 1000;
  if (ran.exitCode !== exitCode) throw new Error(`${ran.command} gave exit ${ran.exitCode}:\n${ran.stderr}`);
  await verify?.(ran);
  return { seconds, megabytes: memory ? Number(await readFile(memoryFile, "utf8")) / 1024 : 0 };
}

/** Takes the commands in turn, round after round, so that a busy spell slows all of them. Gives their medians. */
export async function alternate(rounds, commands) {
  const samples = commands.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, command] of commands.entries()) samples[index].push(await measure(command));
  }
  return samples.map((taken) => ({
    seconds: median(taken.map(({ seconds }) => seconds)),
    megabytes: median(taken.map(({ megabytes }) => megabytes)),
  }));
}

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

import { setTimeout as sleep } from "node:timers/promises";
import { Failure } from "../../report/problem.js";
import { commitUnfinished } from "./journal.js";

interface Waiting {
  signal?: AbortSignal;
  progress?(text: string): void;
}

/**
 * Gives one command at a time the project's output and its app's data, after finishing or undoing a killed
 * one's writes. A second call waits for the first, also in one process, so calls must not be nested.
 */
export async function withProjectLock<Result>(
  root: string,
  work: () => Promise<Result>,
  { signal, progress }: Waiting = {},
): Promise<Result> {
  let release = await acquire(root);
  if (!release) progress?.("Waiting for another manualwright command in this project");
  while (!release) {
    await sleep(100, undefined, { signal });
    release = await acquire(root);
  }
  try {
    await recover(root);
    return await work();
  } finally {
    await release();
  }
}

/** Finishes or undoes the writes of a killed command, for a command that needs no lock of its own. */
export async function recoverOutput(root: string): Promise<void> {
  // The journal of a command that is alive goes by itself, long before its lock does.
  while (commitUnfinished(root)) {
    const release = await acquire(root);
    if (!release) await sleep(100);
    try {
      if (release) await recover(root);
    } catch (cause) {
      // The next command that writes will report the file.
      if (cause instanceof Failure && cause.problems[0].code === "FILE_UNWRITABLE") return;
      throw cause;
    } finally {
      await release?.();
    }
  }
}

// `validate` comes through here, so nothing is imported until there is something to do.
async function recover(root: string): Promise<void> {
  (await import("./commit.js")).recoverCommit(root);
}

async function acquire(root: string): Promise<(() => Promise<void>) | undefined> {
  const { lock } = (await import("proper-lockfile")).default;
  const { stateFolder, statePath } = await import("../../record/store.js");
  const { markHolder } = await import("./lock-holder.js");
  const lockfilePath = statePath(root, "busy");
  // proper-lockfile would end the process on the signal that comes with a write past a file size limit.
  process.off("SIGXFSZ", ignore).on("SIGXFSZ", ignore);
  try {
    // Deleting .manualwright/ takes the lock away, which is no reason to stop.
    const release = await lock(await stateFolder(root), {
      lockfilePath,
      stale: 5000,
      update: 1000,
      onCompromised: ignore,
    });
    const unmark = markHolder(root);
    return async () => {
      if (unmark()) await release().catch(ignore);
    };
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException;
    if (code === "ELOCKED") return undefined;
    if (code === undefined) throw cause;
    return (await import("./commit.js")).failToWrite(root, lockfilePath, cause);
  }
}

function ignore(): void {}

import pLimit from "p-limit";

/** One chapter in one pass. Tasks come pass by pass, each pass in the manual's order. */
export interface Task {
  id: string;
  pass: string;
  needs: string[];
  role?: string;
  /** Believed to change nothing in the app. */
  reader: boolean;
}

/** Does the work of tasks. Only `read` is ever called while another call is under way. */
export interface TaskRunner<T extends Task, Result> {
  reset(task: T): Promise<void>;
  /** Gives whether the task's role is now signed in. */
  signIn(task: T): Promise<boolean>;
  /** Lets no write through. Gives nothing if the chapter tried one, or must run alone for another reason. */
  read(task: T): Promise<Result | undefined>;
  write(task: T): Promise<Result>;
  /** Called in the order of the tasks. Gives whether the chapter passed. */
  accept(task: T, result: Result): Promise<boolean>;
  /** In place of `accept`, for a task whose `need` did not pass or, without one, whose sign-in failed. */
  skip(task: T, need?: string): Promise<void>;
}

/** The results of read-only tasks wait in memory for earlier ones, so each worker may get only this far ahead. */
const LOOKAHEAD = 4;

/** Gives each task the result that one worker, taking them in order, would give. */
export async function schedule<T extends Task, Result>(
  tasks: T[],
  workers: number,
  work: TaskRunner<T, Result>,
): Promise<void> {
  const state = new ScheduleState(work);
  let writer: T | undefined;
  for (let next = 0, task = tasks[0]; task; task = tasks[next]) {
    await state.prepare(task);
    if (workers > 1 && task.reader && task !== writer) {
      const readers = state.readersAt(tasks.slice(next));
      const done = await readTogether(readers, workers, work, state);
      writer = readers[done];
      next += done;
    } else {
      await state.settle(task, state.ready(task) ? await state.write(task) : undefined);
      next += 1;
    }
  }
}

/** Gives how many it settled. If not all, the next one must run alone, and what came after it is thrown away. */
async function readTogether<T extends Task, Result>(
  readers: T[],
  workers: number,
  work: TaskRunner<T, Result>,
  state: ScheduleState<T, Result>,
): Promise<number> {
  const limit = pLimit(workers);
  const started: Promise<Result | undefined>[] = [];
  let wanted = true;
  const start = (task: T): void => {
    const reading = limit(async () => (wanted && state.ready(task) ? work.read(task) : undefined));
    // It is awaited in its turn, and must not count as unhandled until then.
    reading.catch(() => {});
    started.push(reading);
  };
  try {
    for (const [index, task] of readers.entries()) {
      for (const ahead of readers.slice(index + started.length, index + workers * LOOKAHEAD)) start(ahead);
      const result = await started.shift();
      if (result === undefined && state.ready(task)) return index;
      await state.settle(task, result);
    }
    return readers.length;
  } finally {
    wanted = false;
    await Promise.allSettled(started);
  }
}

/** What the tasks so far have done to the app, and which of them passed. */
class ScheduleState<T extends Task, Result> {
  private pass: string | undefined;
  private written = true;
  private readonly signIns = new Map<string, boolean>();
  private readonly failed = new Set<string>();

  constructor(private readonly work: TaskRunner<T, Result>) {}

  /** A sign-in counts as a write: it may choose a language on the server, or end another session. */
  async prepare(task: T): Promise<void> {
    if (task.pass !== this.pass && this.written) {
      await this.work.reset(task);
      this.written = false;
    }
    this.pass = task.pass;
    if (!this.awaitsSignIn(task) || this.failedNeed(task) !== undefined) return;
    this.written = true;
    this.signIns.set(keyInPass(task, task.role), await this.work.signIn(task));
  }

  /** The first task, and those after it that need nothing done to the app before they start. */
  readersAt(tasks: T[]): T[] {
    const joins = (task: T): boolean =>
      task.reader && !this.awaitsSignIn(task) && (task.pass === this.pass || !this.written);
    // What a need has done may not show as a write, so it must be over before its dependant begins.
    const waits = (task: T, index: number): boolean =>
      task.needs.length > 0 &&
      tasks.slice(0, index).some(({ id, pass }) => pass === task.pass && task.needs.includes(id));
    const end = tasks.findIndex((task, index) => index > 0 && (!joins(task) || waits(task, index)));
    return end < 0 ? tasks : tasks.slice(0, end);
  }

  ready(task: T): boolean {
    return this.failedNeed(task) === undefined && this.signIns.get(keyInPass(task, task.role)) !== false;
  }

  write(task: T): Promise<Result> {
    this.written = true;
    return this.work.write(task);
  }

  async settle(task: T, result: Result | undefined): Promise<void> {
    this.pass = task.pass;
    if (result === undefined || !this.ready(task)) await this.work.skip(task, this.failedNeed(task));
    else if (await this.work.accept(task, result)) return;
    this.failed.add(keyInPass(task, task.id));
  }

  private awaitsSignIn(task: T): boolean {
    return task.role !== undefined && !this.signIns.has(keyInPass(task, task.role));
  }

  private failedNeed(task: T): string | undefined {
    return task.needs.find((id) => this.failed.has(keyInPass(task, id)));
  }
}

function keyInPass({ pass }: Task, name: string | undefined): string {
  return JSON.stringify([pass, name]);
}

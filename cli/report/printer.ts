import { chalkStderr } from "chalk";
import type { Disclosed } from "./disclosed.js";
import type { Document } from "./document.js";
import { describeProblem, plural, printable } from "./text.js";

const BAR_WIDTH = 24;

/** All that reaches the terminal. Results go to standard output; progress and problems to standard error. */
export class Printer {
  private barShown = false;

  constructor(private readonly json: () => boolean) {
    // A closed pipe, as after `| head`, must not end the command halfway.
    for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});
  }

  progress(text: Disclosed<string>, count?: { done: number; total: number }): void {
    this.write(process.stderr, [printable(text)]);
    if (!process.stderr.isTTY || !count || count.done >= count.total) return;
    const bar = "█".repeat(Math.round((BAR_WIDTH * count.done) / count.total)).padEnd(BAR_WIDTH, "░");
    process.stderr.write(chalkStderr.dim(`${bar} ${count.done}/${count.total}`));
    this.barShown = true;
  }

  /** `describe` gives the result as lines for a person. */
  report(document: Disclosed<Document>, describe: () => string[], lead?: () => string[] | undefined): void {
    if (this.json()) this.write(process.stdout, [JSON.stringify(document)]);
    else {
      this.write(process.stdout, lead?.() ?? []);
      this.write(process.stderr, describeProblems(document));
      this.write(process.stdout, describe());
    }
  }

  stackTrace(stack: Disclosed<string>): void {
    this.write(process.stderr, [stack]);
  }

  /** Resolves once a pipe has taken everything, which `process.exit` does not wait for. */
  async flush(): Promise<void> {
    for (const stream of [process.stdout, process.stderr])
      await new Promise((done) => stream.write("", done));
  }

  private write(stream: NodeJS.WriteStream, lines: string[]): void {
    if (this.barShown) process.stderr.write("\r\x1b[K");
    this.barShown = false;
    if (lines.length > 0) stream.write(`${lines.join("\n")}\n`);
  }
}

function describeProblems(document: Document): string[] {
  const problems = document.problems.filter(({ folded }) => !folded);
  const lines = problems.flatMap((problem) => [...describeProblem(problem, chalkStderr), ""]);
  if (problems.length < 2) return lines;
  const errors = problems.filter((problem) => problem.severity === "error").length;
  return [...lines, `${plural(errors, "error")}, ${plural(problems.length - errors, "warning")}`];
}

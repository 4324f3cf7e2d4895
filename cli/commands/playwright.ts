import { spawn } from "node:child_process";
import { once } from "node:events";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { command } from "../report/next.js";
import { fail } from "../report/problem.js";
import type { Command } from "./command.js";

// `npx playwright` may be another version of Playwright, whose browsers ours does not look for.
export default {
  async execute({ args }, { signal }) {
    const program = join(
      dirname(createRequire(import.meta.url).resolve("playwright/package.json")),
      "cli.js",
    );
    const { stderr } = process;
    const [code] = await once(
      spawn(process.execPath, [program, ...args], { stdio: ["inherit", stderr, stderr], signal }),
      "exit",
    );
    if (code !== 0)
      fail("PLAYWRIGHT_FAILED", "Playwright ended with an error. Its output is above.", {
        next: [command("playwright", "help")],
      });
    return { result: {}, problems: [] };
  },
  describe: () => [],
} satisfies Command<{ args: string[] }, object>;

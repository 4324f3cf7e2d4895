import { type Diagnosis, diagnose } from "../doctor/index.js";
import type { Command } from "./command.js";

export default {
  execute: (_options, context) => diagnose(context, context.signal),
  describe: ({ checks }) =>
    checks.map(({ name, status, detail }) => `${name.padEnd(10)} ${status.padEnd(8)} ${detail}`),
} satisfies Command<object, Diagnosis>;

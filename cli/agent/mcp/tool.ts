import { z } from "zod";
import { fail, type Outcome } from "../../report/problem.js";
import type { Gate } from "./gates.js";
import type { Workspace } from "./workspace.js";

export interface Call {
  workspace: Workspace;
  /** Aborted when the client cancels the call. */
  signal: AbortSignal;
  progress(text: string): void;
}

export interface Reply extends Partial<Outcome<object>> {
  /** The reply as text. A `result` must say all that these lines do, as some clients show only that. */
  lines: string[];
  /** Calls that make sense now. */
  next: string[];
  png?: Uint8Array;
}

export interface Tool {
  name: string;
  description: string;
  /** Without it the tool is not listed. */
  gate?: Gate;
  /** Whether, with these gates open, it changes nothing: no file, no data, and not the screen by a click. */
  readOnly(open: Gate[]): boolean;
  input: z.ZodType;
  call(input: unknown, call: Call): Promise<Reply>;
}

interface Definition<Input> extends Omit<Tool, "input" | "call"> {
  input: z.ZodType<Input>;
  call(input: Input, call: Call): Promise<Reply>;
}

export function tool<Input>(definition: Definition<Input>): Tool {
  return {
    ...definition,
    call(given, call) {
      const input = definition.input.safeParse(given ?? {});
      if (input.success) return definition.call(input.data, call);
      return fail(
        "CALL_INVALID",
        `The arguments do not fit \`${definition.name}\`.\n${z.prettifyError(input.error)}`,
      );
    },
  };
}

export const givenSteps = z.union([z.array(z.union([z.looseObject({}), z.string()])), z.string()]);

export const chapterIds = {
  ids: z.array(z.string()).optional().describe("Chapter ids. Default: all."),
  chapter: z.string().optional().describe("One chapter id."),
};

export function chosenIds({ ids = [], chapter }: { ids?: string[]; chapter?: string }): string[] {
  return chapter === undefined ? ids : [...ids, chapter];
}

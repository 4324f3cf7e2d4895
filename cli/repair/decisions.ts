import { isDeepStrictEqual } from "node:util";
import { parse } from "yaml";
import { z } from "zod";
import { target } from "../manifest/schema/target.js";
import type { LocalTarget } from "../manifest/targets.js";
import { command } from "../report/next.js";
import { fail } from "../report/problem.js";
import { writeTarget } from "../report/text.js";

/** A person's word that a broken target has become another, perhaps after a click on `opener`. */
export interface Decision {
  from: LocalTarget;
  to: LocalTarget;
  opener?: LocalTarget;
}

const shape = z.strictObject({ from: target, to: target, opener: target.optional() });

/** Reads the value of `--accept`. */
export function parseDecision(text: string): Decision {
  try {
    // In this schema `name: 404` is text, as it is in a manifest.
    const numbers = (key: unknown, value: unknown) => (key === "nth" ? Number(value) : value);
    return shape.parse(parse(text, numbers, { schema: "failsafe", logLevel: "error" })) as Decision;
  } catch {
    const example = "{ from: { testid: save }, to: { role: button, name: Save } }";
    return fail(
      "USAGE",
      `--accept takes two targets, as in '${example}'. It was given ${JSON.stringify(text)}.`,
      {
        next: [command("repair", "--help")],
      },
    );
  }
}

export function findDecision(decisions: Decision[], written: LocalTarget): Decision | undefined {
  return decisions.findLast(({ from }) => isDeepStrictEqual(from, written));
}

/** The command that proves these decisions in these chapters, and writes them. */
export function acceptCommand(chapters: string[], decisions: Decision[]): string {
  const values = decisions.map(({ from, to, opener }) =>
    writeTarget({ from, to, ...(opener && { opener }) }),
  );
  // A shell may read `!` even inside quotes. In YAML this is the same character.
  const flags = values.flatMap((value) => ["--accept", value.replaceAll("!", "\\u0021")]);
  return command("repair", ...chapters, ...flags, "--write");
}

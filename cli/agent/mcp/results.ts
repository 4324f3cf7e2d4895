import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import { toDocument } from "../../report/document.js";
import { hasErrors, type Problem } from "../../report/problem.js";
import { describeProblem } from "../../report/text.js";
import { disclose } from "../../secrets/disclose.js";
import { PROBLEM } from "../../secrets/shapes.js";
import type { Secrets } from "../../secrets/store.js";
import { type Gate, gateClosed } from "./gates.js";
import type { Reply } from "./tool.js";

/** Claude Code and Codex show the model `structuredContent` in place of the text, so each must be whole and short. */
export function toolResult(name: string, reply: Reply, open: Gate[], secrets: Secrets): CallToolResult {
  const { result, lines, next, png } = reply;
  const problems = disclose(
    (reply.problems ?? []).map((problem) => withGateAdvice(problem, open)),
    secrets,
    PROBLEM,
  );
  const text = [
    ...lines,
    ...problems.flatMap((problem) => describeProblem(problem)),
    `next: ${next.join("; ")}`,
  ].join("\n");
  const picture = png && {
    type: "image" as const,
    mimeType: "image/png",
    data: Buffer.from(png).toString("base64"),
  };
  return {
    content: [{ type: "text", text }, ...(picture ? [picture] : [])],
    ...(result && { structuredContent: toDocument(name, { result: { ...result, next }, problems }) }),
    isError: hasErrors(problems),
  };
}

function withGateAdvice(problem: Problem, open: Gate[]): Problem {
  if (problem.code !== "WRITE_BLOCKED" || open.includes("write")) return problem;
  const { message, next } = gateClosed("write", open, "Sending it");
  return { ...problem, message: `${problem.message} ${message}`, next };
}

import { readFileSync } from "node:fs";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import {
  CallToolRequestSchema,
  type Tool as Listed,
  ListToolsRequestSchema,
} from "@modelcontextprotocol/sdk/types.js";
import type { LimitFunction } from "p-limit";
import { z } from "zod";
import { packageFile } from "../../manifest/package-file.js";
import { advice, closestWord } from "../../manifest/suggest.js";
import { fail } from "../../report/problem.js";
import { bugProblem, expectedProblems } from "../../report/thrown.js";
import { review, run, validate } from "./chapter-tools.js";
import { type Gate, requireGate } from "./gates.js";
import { addPrompts, addResources, helpTools, instructions } from "./help-tools.js";
import { toolResult } from "./results.js";
import { saveChapter } from "./save-chapter.js";
import { look, probe, screenshot } from "./screen-tools.js";
import { screens } from "./screens-tool.js";
import { act, flowTools } from "./step-tools.js";
import type { Call, Reply, Tool } from "./tool.js";
import type { Workspace } from "./workspace.js";

const fixedTools = [...helpTools, screens, probe, look, validate, review, act, saveChapter, run, screenshot];
const { version } = JSON.parse(readFileSync(packageFile("package.json"), "utf8"));

/** After one of these problems the browser is closed, and the next call starts a new one. */
const OUTAGES = ["APP_DOWN", "BROWSER_CRASHED", "SIGN_IN_EXPIRED", "INTERNAL_ERROR"];

/** All clients share `queue`, because they share one window. */
export function createServer(workspace: Workspace, queue: LimitFunction): McpServer {
  const mcp = new McpServer({ name: "manualwright", version }, { instructions });
  addResources(mcp, workspace);
  addPrompts(mcp, workspace);
  // The SDK's own registry answers "disabled" for a tool that is not listed, where ours must name the gate.
  const { server } = mcp;
  const open = workspace.options.gates;
  server.registerCapabilities({ tools: {} });
  server.setRequestHandler(ListToolsRequestSchema, async () => {
    const tools = (await allTools(workspace)).filter(({ gate }) => !gate || open.includes(gate));
    return { tools: tools.map((tool) => listed(tool, open)) };
  });
  server.setRequestHandler(CallToolRequestSchema, ({ params }, { signal, sendNotification }) => {
    const progressToken = params._meta?.progressToken;
    let count = 0;
    const progress = (message: string): void => {
      if (progressToken === undefined) return;
      sendNotification({
        method: "notifications/progress",
        params: { progressToken, progress: ++count, message },
      }).catch(() => {});
    };
    return queue(async () => {
      const reply = await answer(params.name, params.arguments, { workspace, signal, progress });
      const result = toolResult(params.name, reply, open, workspace.knownSecrets());
      if (reply.problems?.some(({ code }) => OUTAGES.includes(code))) await workspace.close();
      return result;
    });
  });
  return mcp;
}

/** A project that does not load has no flows, and `validate` must still be there to say why. */
async function allTools(workspace: Workspace): Promise<Tool[]> {
  return [
    ...fixedTools,
    ...(await workspace.open().then(
      ({ project }) => flowTools(project),
      () => [],
    )),
  ];
}

function listed({ name, description, input, readOnly }: Tool, open: Gate[]): Listed {
  const { $schema: _, ...inputSchema } = z.toJSONSchema(input);
  const readOnlyHint = readOnly(open);
  const destructiveHint = !readOnlyHint && (open.includes("write") || name === saveChapter.name);
  return {
    name,
    description,
    inputSchema: inputSchema as Listed["inputSchema"],
    annotations: { readOnlyHint, destructiveHint, openWorldHint: false },
  };
}

async function answer(name: string, input: unknown, call: Call): Promise<Reply> {
  const { workspace, signal } = call;
  try {
    signal.throwIfAborted();
    const tools = fixedTools.some((tool) => tool.name === name) ? fixedTools : await allTools(workspace);
    const tool = tools.find((each) => each.name === name);
    const names = tools.map((each) => each.name);
    if (!tool) fail("CALL_INVALID", `There is no tool "${name}". ${advice(closestWord(name, names), names)}`);
    if (tool.gate) requireGate(tool.gate, workspace.options.gates, `\`${name}\``);
    return await tool.call(input, call);
  } catch (thrown) {
    return {
      result: {},
      problems: expectedProblems(thrown, signal) ?? [bugProblem(thrown)],
      lines: [],
      next: ["usage", "probe"],
    };
  }
}

import type { Gate } from "../agent/mcp/gates.js";
import { serveMcp } from "../agent/mcp/index.js";
import type { ServerOptions } from "../agent/mcp/workspace.js";
import type { Command } from "./command.js";

interface McpOptions extends Pick<ServerOptions, "url" | "mode" | "headed"> {
  allow?: Gate[];
  http?: number | true;
  env?: string[];
}

export default {
  async execute({ allow = [], http, env = [], url, mode, headed }, { cwd, project, signal, announce }) {
    const variables = env.map((name) => `\${${name}}`);
    const options = {
      where: { cwd, project },
      gates: [...new Set(allow)],
      variables,
      url,
      mode,
      headed,
      signal,
    };
    await serveMcp(options, http === true ? 0 : http, announce);
    return { result: {}, problems: [] };
  },
  describe: () => [],
} satisfies Command<McpOptions, object>;

import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import pLimit from "p-limit";
import { findProject } from "../../manifest/folder.js";
import { completeUrl } from "../../manifest/load.js";
import { createServer } from "./server.js";
import { type ServerOptions, Workspace } from "./workspace.js";

/** Serves until `signal` aborts or, over stdio, the client leaves. */
export async function serveMcp(
  given: ServerOptions,
  port: number | undefined,
  announce: (text: string) => void,
): Promise<void> {
  if (given.url === undefined) findProject(given.where);
  else completeUrl(given.url);
  const leaving = new AbortController();
  const signal = AbortSignal.any([given.signal, leaving.signal]);
  const ended = once(signal, "abort");
  const workspace = new Workspace({ ...given, signal });
  const queue = pLimit(1);
  if (port === undefined) {
    // Calls that came before the end of the input are still answered.
    process.stdin.on("end", () => setImmediate(() => queue(() => setImmediate(() => leaving.abort()))));
    await createServer(workspace, queue).connect(new StdioServerTransport());
  } else {
    const { listen } = await import("./http.js");
    const chosen = process.env.MANUALWRIGHT_MCP_KEY;
    const key = chosen || randomBytes(24).toString("base64url");
    const { url, http } = await listen(port, key, () => createServer(workspace, queue));
    signal.addEventListener("abort", () => http.close().closeAllConnections());
    announce(`MCP server at ${url}\nAuthorization: Bearer ${chosen ? "$MANUALWRIGHT_MCP_KEY" : key}`);
  }
  if (!signal.aborted) await ended;
  await queue(() => workspace.close());
}

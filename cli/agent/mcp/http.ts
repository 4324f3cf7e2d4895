import { createHash, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { command } from "../../report/next.js";
import { fail } from "../../report/problem.js";

type Refusal = [status: number, reason: string, headers?: Record<string, string>];

/** Serves `/mcp` on the loopback address. There are no MCP sessions: each request gets a server of its own. */
export async function listen(
  port: number,
  key: string,
  serverFor: () => McpServer,
): Promise<{ url: string; http: Server }> {
  const http = createServer((request, response) => {
    const refusal = checkRequest(request, key);
    if (refusal) refuse(response, refusal);
    else serve(serverFor(), request, response).catch(() => response.destroy());
  });
  await once(http.listen(port, "127.0.0.1"), "listening").catch(({ code }: NodeJS.ErrnoException) =>
    fail("PORT_TAKEN", `Port ${port} cannot be used (${code}). Choose another, or leave the number out.`, {
      next: [command("mcp", "--http")],
    }),
  );
  return { url: `http://127.0.0.1:${(http.address() as AddressInfo).port}/mcp`, http };
}

function checkRequest(
  { headers, method, url = "", socket }: IncomingMessage,
  key: string,
): Refusal | undefined {
  // Any page in the user's browser can reach the loopback address, the app's own pages among them.
  const hosts = ["127.0.0.1", "localhost"].map((name) => `${name}:${socket.localPort}`);
  const foreign = headers.origin !== undefined && !hosts.some((host) => headers.origin === `http://${host}`);
  if (foreign || !hosts.includes(headers.host ?? ""))
    return [403, "Requests from another origin are refused."];
  const [, given = ""] = /^Bearer +(.+)$/i.exec(headers.authorization ?? "") ?? [];
  if (!timingSafeEqual(digest(given), digest(key))) {
    return [401, "Send the server's key as `Authorization: Bearer <key>`.", { "www-authenticate": "Bearer" }];
  }
  if (url.split("?")[0] !== "/mcp") return [404, "The server is at /mcp."];
  return method === "POST" ? undefined : [405, "Send each message with POST.", { allow: "POST" }];
}

function digest(text: string): Buffer {
  return createHash("sha256").update(text).digest();
}

function refuse(response: ServerResponse, [status, message, headers]: Refusal): void {
  response.writeHead(status, { "content-type": "application/json", ...headers });
  response.end(JSON.stringify({ jsonrpc: "2.0", id: null, error: { code: -32000, message } }));
}

async function serve(server: McpServer, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
  response.on("close", () => void server.close());
  await server.connect(transport);
  await transport.handleRequest(request, response);
}

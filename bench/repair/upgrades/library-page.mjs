import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { install } from "../../../examples/install.mjs";
import { listen } from "../../../examples/listen.mjs";
import { options } from "../../../examples/options.mjs";

const TYPES = { ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml" };

/** Serves `html` at `/`, and the files of the npm package `name` beside it. */
export async function serveLibrary(name, html) {
  const { port, version } = options({});
  const folder = await install(name, version);
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://app");
    const body = pathname === "/" ? html : await readFile(join(folder, pathname)).catch(() => undefined);
    const type = TYPES[extname(pathname)] ?? "text/html";
    response.writeHead(body ? 200 : 404, { "content-type": `${type}; charset=utf-8` }).end(body);
  });
  await listen(name, server, port);
}

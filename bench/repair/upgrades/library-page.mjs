import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { install } from "../../../examples/install.mjs";
import { listen } from "../../../examples/listen.mjs";
import { options } from "../../../examples/options.mjs";

const TYPES = {
  ".css": "text/css",
  ".js": "text/javascript",
  ".json": "application/json",
  ".svg": "image/svg+xml",
};

/** Serves `html` at `/`, and the files of the npm package `name` beside it. */
export async function serveLibrary(name, html) {
  await serveFolder(name, await install(name, options({}).version), { "/": html });
}

/** Serves the files of `folder`, and `routes`: by path, a body or a function of the request that gives one. */
export async function serveFolder(name, folder, routes) {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://app");
    const route = routes[pathname] ?? (() => readFile(join(folder, pathname)).catch(() => undefined));
    const body = typeof route === "function" ? await route(request) : route;
    const type = TYPES[extname(pathname)] ?? "text/html";
    response.writeHead(body ? 200 : 404, { "content-type": `${type}; charset=utf-8` }).end(body);
  });
  await listen(name, server, options({}).port);
}

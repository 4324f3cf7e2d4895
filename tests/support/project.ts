import { mkdir, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { createServer as createSecureServer } from "node:https";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { execa } from "execa";
import { stringify } from "yaml";

export const repository = fileURLToPath(new URL("../..", import.meta.url));
export const entryPoint = join(repository, "dist/main.js");

// The variables that npm sets would make the CLI believe that npm called it.
export const plainEnv = Object.fromEntries([
  ...Object.entries(process.env).filter(([name]) => !/^(npm_|INIT_CWD$|GITHUB_ACTIONS$)/i.test(name)),
  ["MANUALWRIGHT_KEEP_WARM", process.env.MANUALWRIGHT_KEEP_WARM ?? "0"],
]);

/** A throwaway project. A file given as an object is written as YAML. Use with `await using`, or call `remove`. */
export async function project(files = {}) {
  const root = await mkdtemp(join(tmpdir(), "manualwright-"));
  const path = (file) => join(root, file);
  const write = async (file, content) => {
    await mkdir(dirname(path(file)), { recursive: true });
    const raw = typeof content === "string" || content instanceof Uint8Array;
    await writeFile(path(file), raw ? content : stringify(content, { aliasDuplicateObjects: false }));
  };
  const start = (args, { env = {}, ...options } = {}) =>
    execa(process.execPath, [entryPoint, ...args], {
      cwd: root,
      reject: false,
      extendEnv: false,
      env: { ...plainEnv, ...env },
      ...options,
    });
  /** Runs a command with `--json`, and gives its document with `exitCode` and `output` (all that was printed). */
  const json = async (args, options = {}) => {
    const { stdout, stderr, exitCode } = await start([...args, "--json"], options);
    if (!stdout) throw new Error(`No document, exit ${exitCode}:\n${stderr}`);
    return { ...JSON.parse(stdout), exitCode, output: stdout + stderr };
  };
  const remove = () => rm(root, { recursive: true, force: true });
  for (const [file, content] of Object.entries(files)) await write(file, content);
  const read = (file) => readFile(path(file), "utf8");
  return { root, path, write, read, start, json, remove, [Symbol.asyncDispose]: remove };
}

async function selfSigned() {
  const { private: key, cert } = await (await import("selfsigned")).generate(
    [{ name: "commonName", value: "localhost" }],
    { keySize: 2048, algorithm: "sha256" },
  );
  return { key, cert };
}

/**
 * An app on a free loopback port. `routes` maps `/path` or `METHOD /path` to HTML or to a request handler;
 * `received` lists every request as `METHOD /path`.
 */
export async function serve(routes, { tls = false } = {}) {
  const received = [];
  const answer = (request, response) => {
    const { pathname } = new URL(request.url, "http://app");
    received.push(`${request.method} ${pathname}`);
    const route =
      routes[`${request.method} ${pathname}`] ?? routes[pathname] ?? routes[pathname.replace(/[^/]*$/, "*")];
    if (typeof route === "function") return route(request, response);
    response.writeHead(route === undefined ? 404 : 200, { "content-type": "text/html; charset=utf-8" });
    response.end(route ?? "<h1>Not found</h1><p>There is no such page.</p>");
  };
  const server = tls ? createSecureServer(await selfSigned(), answer) : createServer(answer);
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const close = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  const url = `http${tls ? "s" : ""}://127.0.0.1:${server.address().port}`;
  return { url, routes, received, server, close, [Symbol.asyncDispose]: close };
}

/** A manual.yaml with a small screen, which keeps tests quick. */
export function manual(url, extra = {}) {
  return { title: "Test", app: { url }, screen: { width: 800, height: 600, scale: 1 }, ...extra };
}

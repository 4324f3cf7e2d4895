import { createServer } from "node:http";
import { createRequire } from "node:module";
import { join } from "node:path";
import { install } from "../../../../examples/install.mjs";
import { dataFolder, listen } from "../../../../examples/listen.mjs";
import { options } from "../../../../examples/options.mjs";
import { writePackages, writeUsers } from "../../../../examples/verdaccio/data.mjs";

const { port, version } = options({});
const [home, data] = [await install("verdaccio", version), dataFolder()];
await writeUsers(data);
await writePackages(data);

const require = createRequire(import.meta.url);
const unlimited = { windowMs: 1000, max: 100_000 };
const log = { type: "stdout", level: "error" };
const config = {
  configPath: join(data, "config.yaml"),
  self_path: join(data, "config.yaml"),
  storage: join(data, "storage"),
  auth: { htpasswd: { file: join(data, "htpasswd") } },
  uplinks: {},
  packages: { "@internal/*": { access: "$authenticated" }, "**": { access: "$all" } },
  web: { gravatar: false, rateLimit: unlimited },
  userRateLimit: unlimited,
  middlewares: { audit: { enabled: false } },
};
// Version 5.0 has no `runServer`.
const server = version.startsWith("5.")
  ? createServer(await require(join(home, "build/api")).default({ ...config, logs: log }))
  : await require(home).runServer({ ...config, log });
await listen("Verdaccio", server, port);

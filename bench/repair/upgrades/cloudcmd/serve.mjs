import { mkdir, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { install } from "../../../../examples/install.mjs";
import { dataFolder, listen } from "../../../../examples/listen.mjs";
import { options } from "../../../../examples/options.mjs";

const { port, version } = options({});
const home = await install("cloudcmd", version);
// It keeps its settings in the home folder.
process.env.HOME = dataFolder();
const root = dataFolder();
await mkdir(join(root, "charts"));
for (const name of ["berths.txt", "tides.txt"])
  await writeFile(join(root, name), "The harbour opens at nine.\n");

const require = createRequire(join(home, "package.json"));
const { default: cloudcmd } = await import(pathToFileURL(join(home, require("./package.json").main)));
const app = require("express")();
const server = createServer(app);
const config = { root, online: false, console: false, terminal: false, log: false };
app.use(cloudcmd({ socket: require("socket.io")(server), config }));
await listen("Cloud Commander", server, port);

import { createHash } from "node:crypto";
import { createRequire } from "node:module";
import { join } from "node:path";
import { mock } from "node:test";
import { installPackages } from "../install.mjs";
import { options } from "../options.mjs";
import { account, fillShop, settings } from "./data.mjs";

const { port, version } = options({ port: 3050, version: "3.5.7" });
const packages = { "@vendure/core": version, "@vendure/admin-ui-plugin": version, "sql.js": "1.17.0" };
const require = createRequire(join(await installPackages(`vendure-${version}`, packages), "index.js"));

process.env.VENDURE_DISABLE_TELEMETRY = "true";
process.env.TZ = "UTC";
// Nearly every screen shows when its record was made, so the server's date stands still.
mock.timers.enable({ apis: ["Date"], now: new Date("2026-01-15T08:00:00Z") });

const vendure = require("@vendure/core");
const { AdminUiPlugin } = require("@vendure/admin-ui-plugin");

// The default, bcrypt, needs an install script. The only password here is the sample one.
const hash = (password) => createHash("sha256").update(password).digest("hex");
// Without a picture of its own, the login page fetches one from the web.
const adminUiConfig = { loginImageUrl: "/admin/assets/logo-login.webp" };
let orders = 1000;
// The server answers before its data is in, and a reset may come at once.
let keepSnapshot;
const snapshot = new Promise((resolve) => {
  keepSnapshot = resolve;
});

async function reset(_request, response) {
  const bytes = await snapshot;
  await database.loadDatabase(bytes.slice());
  response.sendStatus(204);
}

const app = await vendure.bootstrap({
  apiOptions: { hostname: "127.0.0.1", port, middleware: [{ route: "reset", handler: reset }] },
  authOptions: {
    tokenMethod: "bearer",
    superadminCredentials: { identifier: account.username, password: account.password },
    passwordHashingStrategy: { hash, check: (password, stored) => hash(password) === stored },
    sessionCacheStrategy: new vendure.NoopSessionCacheStrategy(),
  },
  defaultChannelToken: "shop",
  dbConnectionOptions: { type: "sqljs", synchronize: true },
  orderOptions: { orderCodeStrategy: { generate: () => `A${++orders}` } },
  paymentOptions: { paymentMethodHandlers: [vendure.dummyPaymentHandler] },
  logger: new vendure.DefaultLogger({ level: vendure.LogLevel.Error }),
  plugins: [vendure.DefaultSearchPlugin, AdminUiPlugin.init({ route: "admin", port, adminUiConfig })],
});
const url = `http://127.0.0.1:${app.getHttpServer().address().port}`;
const database = app.get(vendure.TransactionalConnection).rawConnection.sqljsManager;
await app.get(vendure.Populator).populateInitialData(settings);
await fillShop(url);
keepSnapshot(database.exportDatabase());
console.log(`Vendure is at ${url}/admin/`);

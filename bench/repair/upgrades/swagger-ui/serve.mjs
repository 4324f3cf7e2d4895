import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { install } from "../../../../examples/install.mjs";
import { options } from "../../../../examples/options.mjs";
import { serveFolder } from "../library-page.mjs";

const operation = (tag, summary, parameters = []) => ({
  tags: [tag],
  summary,
  operationId: summary.toLowerCase().replaceAll(" ", "_"),
  parameters,
  produces: ["application/json"],
  responses: { 200: { description: "Done", schema: { $ref: "#/definitions/Boat" } } },
});
const api = {
  swagger: "2.0",
  info: { title: "Harbour", version: "1.0" },
  schemes: ["http"],
  securityDefinitions: { harbour_key: { type: "apiKey", name: "X-Harbour", in: "header" } },
  paths: {
    "/boats.json": {
      get: operation("boats", "List boats", [
        { name: "owner", in: "query", type: "string" },
        { name: "status", in: "query", type: "string", enum: ["moored", "at sea"] },
      ]),
      delete: operation("boats", "Remove all boats"),
    },
    "/berths.json": { get: operation("berths", "List berths") },
  },
  definitions: {
    Boat: { type: "object", properties: { name: { type: "string" }, length: { type: "integer" } } },
  },
};

const folder = await install("swagger-ui-dist", options({}).version);
// Each version's own page is used, since the old one holds the icons.
const pointAtOurApi = async (file) =>
  (await readFile(join(folder, file), "utf8"))
    .replace(/url: "https?:[^"]+"/, 'url: "/api.json", validatorUrl: null')
    .replace(/<link href="https:[^>]+>/, "");

await serveFolder("Swagger UI", folder, {
  "/": () => pointAtOurApi("index.html"),
  "/swagger-initializer.js": () => pointAtOurApi("swagger-initializer.js"),
  "/api.json": JSON.stringify(api),
  "/boats.json": JSON.stringify([{ name: "Petrel", length: 9 }]),
});

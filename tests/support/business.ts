import { createHmac } from "node:crypto";
import { text } from "node:stream/consumers";
import { strToU8, zipSync } from "fflate";

export const OTP_SEED = "JBSWY3DPEHPK3PXP";
const SEED_BYTES = Buffer.from("48656c6c6f21deadbeef", "hex");

/** RFC 6238 written out, so that the product's library is not checked against itself. */
function codeAt(time) {
  const counter = Buffer.alloc(8);
  counter.writeBigUInt64BE(BigInt(Math.floor(time / 30_000)));
  const hash = createHmac("sha1", SEED_BYTES).update(counter).digest();
  return String((hash.readUInt32BE(hash[19] & 15) & 0x7fffffff) % 1e6).padStart(6, "0");
}

export const json = (response, value, status = 200) =>
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(value));

/** What the pages in tests/pages/business ask of a server. A route that ends in `*` takes any last segment. */
export function businessRoutes() {
  let [count, shelf] = [96, {}];
  return {
    "/unique": (_request, response) => json(response, ++count),
    "/totp/*": ({ url }, response) =>
      json(
        response,
        [0, 30_000].some((age) => url.endsWith(`/${codeAt(Date.now() - age)}`)),
      ),
    "GET /shelf": (_request, response) => json(response, shelf),
    "POST /shelf": async (request, response) => {
      shelf = JSON.parse(await text(request));
      json(response, shelf, 201);
    },
    "/orders.xlsx": (_request, response) =>
      response
        .writeHead(200, { "content-disposition": "attachment; filename=orders.xlsx" })
        .end(zipSync({ "xl/sharedStrings.xml": strToU8(`<si><t>R&amp;D</t></si>${" ".repeat(500)}`) })),
  };
}

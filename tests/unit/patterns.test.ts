import { expect, test } from "vitest";
import { isGraphqlQuery } from "../../cli/driver/network/graphql.js";
import { matcherFor } from "../../cli/driver/network/pattern.js";

test.each([
  ["POST /api/items", "POST http://app/api/items?x=1", true],
  ["post /api/items/", "POST http://app/api/items", true],
  ["POST /api/items?kind=a", "POST http://app/api/items?kind=b", true],
  ["POST /api/items", "PUT http://app/api/items", false],
  ["POST /api/items", "POST http://app/api/items/7", false],
  ["POST /api/items", "POST http://app/v2/api/items", false],
  ["PUT /api/items/*", "PUT http://app/api/items/7", true],
  ["PUT /api/items/*", "PUT http://app/api/items/7/name", false],
  ["PUT /api/items/*", "PUT http://app/api/items/", false],
  ["PUT /api/items/*", "PUT http://app/api/items/@scope%2Fname", true],
  ["POST /analytics/**", "POST http://app/analytics/.hidden/a", true],
  ["POST /analytics/**", "POST http://app/analytics", true],
  ["POST /**", "POST http://app/", true],
  ["POST /", "POST http://app/", true],
  ["* /api/{a,b}", "DELETE http://app/api/b", true],
  ["/api/a", "PATCH http://app/api/a", true],
  ["POST **/collect", "POST https://stats.test/g/collect", true],
  ["POST https://*.stats.test/**", "POST https://eu.stats.test/a/b", true],
  ["POST https://stats.test/**", "POST https://app/a", false],
  ["POST https://stats.test", "POST https://stats.test/", true],
  ["PATCH /Items(7)/*", "PATCH http://app/Items(7)/Name", true],
  ["POST /odata/$batch", "POST http://app/odata/$batch", true],
  ["POST /攝影機/*", "POST http://app/攝影機/1", true],
  ["POST /a/*", "POST http://app/a/%E0%A4%A", true],
])("%s against %s is %s", (pattern, request, expected) => {
  const [method, url] = request.split(" ");
  expect(matcherFor(pattern)({ method, url })).toBe(expected);
});

const both = "query Read { a } mutation Drop { b }";

test.each([
  [{ query: "{ a }" }, true],
  [{ query: '# mutation\nquery mutation($a: String = "mutation { x }") { mutation }', variables: {} }, true],
  [{ query: "fragment F on T { a } query { ...F }", operationName: null }, true],
  [{ query: both, operationName: "Read" }, true],
  [[{ query: "{ a }" }, { query: "query { b }" }], true],
  [{ query: both, operationName: "Drop" }, false],
  [{ query: both }, false],
  [{ query: "fragment F on T { a }\n# query\nmutation { ...F }" }, false],
  [[{ query: "{ a }" }, { query: "mutation { b }" }], false],
  [[], false],
  [{ extensions: { persistedQuery: { sha256Hash: "ab" } }, operationName: "Read" }, false],
  [{ query: "gate west" }, false],
  [{ query: "{ a }", name: "A saved search" }, false],
  [null, false],
])("%j is a GraphQL query: %s", async (body, expected) => {
  const request = { method: "POST", url: "http://app/graphql", headers: {}, body: JSON.stringify(body) };
  expect(await isGraphqlQuery(request)).toBe(expected);
});

test("a GraphQL query may come as plain text or as a form, and by POST only", async () => {
  const judge = (method, type, body) =>
    isGraphqlQuery({ method, url: "http://app/graphql", headers: { "content-type": type }, body });
  expect(await judge("POST", "application/graphql", "{ a }")).toBe(true);
  expect(await judge("POST", "application/x-www-form-urlencoded", "query=%7Ba%7D")).toBe(true);
  expect(await judge("PUT", "application/json", `{"query":"{ a }"}`)).toBe(false);
});

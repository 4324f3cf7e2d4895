import { readFileSync } from "node:fs";
import { testCases } from "./cases.js";

const after = (ms, body) => (_request, response) => setTimeout(() => response.end(body), ms);

const script = (source) => (request, response) => {
  response.setHeader("content-type", "text/javascript");
  after(500, source)(request, response);
};
const manyFunctions = Array.from({ length: 100_000 }, (_, n) => `const f${n} = (a) => a + ${n};`).join("\n");

const file = (name) => (_request, response) =>
  response.end(readFileSync(new URL(`../pages/${name}`, import.meta.url)));

await testCases("settling.yaml", {
  routes: {
    "/slow": after(700, "Ready"),
    "/route.js": script("setTimeout(() => (p.className = 'target'), 200)"),
    "/large.js": script(`${manyFunctions} p.className = 'target'`),
    "/blink.gif": file("blink.gif"),
    "/clip.webm": file("clip.webm"),
    "/news": after(200, "[]"),
    "/never": () => {},
    "/poll": () => {},
    "/events": (_request, response) => {
      response.writeHead(200, { "content-type": "text/event-stream" }).write(": hello\n\n");
      setTimeout(() => response.write("data: Pushed\n\n"), 600);
    },
    "/broken": (_request, response) => response.writeHead(500).end("Internal error"),
  },
});

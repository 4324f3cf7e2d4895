import { parse } from "yaml";
import { manual, project, serve } from "../support/project.js";

const SCRIPT = `<script>
const $ = (selector) => document.querySelector(selector);
const post = (path, data) => fetch(location.pathname + "/" + path, { method: "POST", body: JSON.stringify(data) });
const toggle = (selector) => { $(selector).hidden = !$(selector).hidden; };
const say = (text) => { $("#said").textContent = text; };
</script>`;

export const page = (body) =>
  `<!doctype html><meta charset="utf-8">${SCRIPT}<h1>Shop</h1><main>${body}</main><p role="status" id="said"></p>`;

/**
 * Makes a chapter of each case, runs them all on the `before` pages, and then serves the `after` pages.
 * A case is `{ before, after, steps }`: `after` is a page or a list of replacements, `steps` is YAML.
 */
export async function changed(cases, settings = {}, files = {}) {
  let release = "before";
  const bodyOf = ({ before, after }) => {
    if (release === "before") return before;
    if (!Array.isArray(after)) return after;
    return after.reduce((html, [from, to]) => {
      if (!html.includes(from)) throw new Error(`The page has no ${from}`);
      return html.replaceAll(from, to);
    }, before);
  };
  const answer = (request, response) => {
    const each = cases[request.url.split("/")[1]];
    response.writeHead(200, { "content-type": "text/html" });
    response.end(each && request.method === "GET" ? page(bodyOf(each)) : page("<p>Nothing</p>"));
  };
  const app = await serve(new Proxy({}, { get: () => answer }));
  const fileOf = (id) => `manifest/${Object.keys(cases).indexOf(id) + 10}-${id}.yaml`;
  const chapters = Object.entries(cases).map(([id, { steps, head = "" }]) => [
    fileOf(id),
    `title: ${id}\nstart: /${id}\n${head}steps:\n${steps.map((step) => `  - ${step}\n`).join("")}`,
  ]);
  const copy = await project({
    "manifest/manual.yaml": manual(app.url, { timeout: 30_000, ...settings }),
    ...Object.fromEntries(chapters),
    ...files,
  });
  const run = await copy.json(["run"]);
  if (!run.ok) throw new Error(JSON.stringify(run.problems, null, 2));
  release = "after";
  app.received.length = 0;
  return {
    ...copy,
    fileOf,
    writes: () => app.received.filter((request) => request.startsWith("POST")),
    stepsOf: async (id) => parse(await copy.read(fileOf(id))).steps,
    [Symbol.asyncDispose]: () => Promise.all([app.close(), copy.remove()]),
  };
}

/** By case, its steps and whether it was refused, beside what `repaired` (or its absence) says they should be. */
export async function verdicts(copy, cases, { problems }) {
  const [actual, expected] = [{}, {}];
  for (const [id, { steps, repaired }] of Object.entries(cases)) {
    const codes = problems
      .filter(({ chapter, severity }) => chapter === id && severity === "error")
      .map(({ code }) => code);
    actual[id] = { steps: await copy.stepsOf(id), codes };
    expected[id] = {
      steps: (repaired ?? steps).map((step) => parse(step)),
      codes: repaired && !cases[id].code ? [] : [cases[id].code ?? "REPAIR_UNSURE"],
    };
  }
  return { actual, expected };
}

import { afterAll, beforeAll, onTestFinished } from "vitest";
import { type Host, openHost } from "../../cli/driver/browser/host.js";
import { openWindow } from "../../cli/driver/window/window.js";
import { createEdition } from "../../cli/manifest/edition.js";
import { openProject, projectForUrl } from "../../cli/manifest/load.js";
import { projectSecrets } from "../../cli/secrets/store.js";
import { manual, project, serve } from "../support/project.js";

export const signal = new AbortController().signal;

export const reply =
  (body, type = "application/json", status = 200) =>
  (_request, response) =>
    response
      .writeHead(status, { "content-type": type })
      .end(typeof body === "string" ? body : JSON.stringify(body));
export const script = (source) => reply(source, "text/javascript");
export const redirect = (status, location) => (_request, response) =>
  response.writeHead(status, { location }).end();
export const writesTo = (app) => app.received.filter((line) => !/^(GET|HEAD|OPTIONS) /.test(line));

/** A server that is closed when the test ends. */
export async function served(routes) {
  const app = await serve({ "/": "<h1>App</h1>", ...routes });
  onTestFinished(app.close);
  return app;
}

/** One browser for a test file. Gives a function that opens a chapter's window at an app's start page. */
export function windows() {
  let host: Host;
  beforeAll(async () => {
    host = await openHost(projectForUrl("http://127.0.0.1/", process.cwd()), { signal });
  });
  afterAll(() => host.close());
  return async (app, { settings = {}, chapter = {}, files = {}, ...options } = {}) => {
    const folder = await project({
      "manifest/manual.yaml": manual(app.url, settings),
      "manifest/10-task.yaml": { title: "Task", steps: [{ action: "wait" }], ...chapter },
      ...files,
    });
    onTestFinished(folder.remove);
    const loaded = await openProject({ cwd: folder.root });
    const [task] = loaded.project.chapters;
    if (!task) throw new Error(loaded.problems[0].message);
    const window = await openWindow(host, {
      project: loaded.project,
      edition: createEdition(loaded.project.manual, "en"),
      chapter: task,
      policy: "declared",
      secrets: projectSecrets(loaded.project),
      scripts: [],
      signal,
      ...options,
    });
    onTestFinished(window.close);
    await window.page.goto(window.home);
    const send = (url, init = {}) =>
      window.page.evaluate(
        ([url, init]) =>
          fetch(url, { method: "POST", ...init }).then(
            ({ status }) => status,
            () => "failed",
          ),
        [url, init],
      );
    return { ...window, send, project: loaded.project, chapter: task };
  };
}

import type { APIResponse } from "playwright";
import type { Chapter, Project } from "../../manifest/project.js";
import { probeCommand } from "../../report/next.js";
import { fail } from "../../report/problem.js";
import { disclose } from "../../secrets/disclose.js";
import { REDACTED } from "../../secrets/spans.js";
import { projectSecrets } from "../../secrets/store.js";
import { urlOrigin } from "../app/address.js";
import { requestWithCookies } from "../app/request.js";
import { errorSummary } from "../browser/launch.js";
import { splitPattern } from "../network/pattern.js";
import type { AppWindow } from "../window/window.js";

const MAX_BYTES = 1_000_000;
const REDIRECTS = 5;
const SECRET_KEY =
  /(pass(word|wd|phrase|code)|secret|token|(api|access|private|secret)[-_]?key|credential|authorization)s?([-_]?(hash|digest|salt))?$/i;

/**
 * What the server says to each of the chapter's `state` requests, asked as the signed-in page would ask, past any mock.
 * The caller takes the chapter's secrets out.
 */
export function readState(window: AppWindow, project: Project, chapter: Chapter): Promise<unknown[]> {
  const secrets = projectSecrets(project);
  const read = async (written: string, index: number): Promise<unknown> => {
    try {
      const { method = "GET", address } = splitPattern(secrets.expand(written));
      return await parseState(
        await fetchState(window, method, new URL(address, window.home).href, project.manual.timeout),
      );
    } catch (cause) {
      fail(
        "STATE_UNREADABLE",
        disclose(`The state ${written} cannot be read: ${errorSummary(cause)}`, secrets),
        {
          ...chapter.origin.at("state", index),
          chapter: chapter.id,
          next: [probeCommand({ chapter })],
        },
      );
    }
  };
  return Promise.all((chapter.state ?? []).map(read));
}

/** Follows redirects by hand, since Playwright would take the app's headers along to any host. */
async function fetchState(
  window: AppWindow,
  method: string,
  url: string,
  timeout = 10_000,
  hops = 0,
): Promise<APIResponse> {
  const { network } = window;
  if (!network.isRead({ method, url }))
    throw new Error("it would be a write. Use GET, or list it under `reads`.");
  const headers = { accept: "application/json, */*", ...network.headersFor(url) };
  const response = await requestWithCookies(window, url, { method, headers, timeout, maxRedirects: 0 });
  const { location } = response.headers();
  if (location === undefined || response.status() < 300 || response.status() > 399) return response;
  const next = new URL(location, url).href;
  if (hops === REDIRECTS || urlOrigin(next) !== urlOrigin(url))
    throw new Error(`the app redirects it to ${urlOrigin(next)}.`);
  return fetchState(window, response.status() < 307 ? "GET" : method, next, timeout, hops + 1);
}

async function parseState(response: APIResponse): Promise<unknown> {
  const status = response.status();
  const body = await response.body();
  // That a thing is not there, before it is added or after it is deleted, is a state too.
  if ([204, 404, 410].includes(status)) return { status };
  if (!response.ok()) throw new Error(`the app answers ${status}.`);
  if (body.length > MAX_BYTES) throw new Error("its answer is larger than 1 MB. Ask for less.");
  const text = new TextDecoder().decode(body);
  try {
    return JSON.parse(text, (key, value) =>
      SECRET_KEY.test(key) && typeof value === "string" ? REDACTED : value,
    );
  } catch {
    // A whole page holds session tokens and the like, which nobody has marked as secret.
    return response.headers()["content-type"]?.startsWith("text/plain")
      ? text
      : { status, bytes: body.length };
  }
}

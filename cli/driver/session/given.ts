import type { APIResponse } from "playwright";
import type { Given } from "../../manifest/schema/chapter.js";
import type { GivenRequest } from "../../record/record.js";
import type { Code } from "../../report/codes.js";
import { error, Failure, type Problem } from "../../report/problem.js";
import { disclose } from "../../secrets/disclose.js";
import { PROBLEM } from "../../secrets/shapes.js";
import { navigate } from "../actions/navigation.js";
import { urlOrigin } from "../app/address.js";
import { requestWithCookies } from "../app/request.js";
import { errorSummary } from "../browser/launch.js";
import { splitPattern } from "../network/pattern.js";
import { defaultTimeout } from "../window/injected-script.js";
import { withPosition } from "./problem-position.js";
import type { Session } from "./session.js";
import type { SessionOptions } from "./set-up.js";
import { expandAddress, prepareVariables } from "./variables.js";

/** What a server answers when it wants the token or the CSRF header that only the app's page has. */
const TOKEN_REQUIRED_STATUSES = [401, 403, 419, 422];
const SIGN_IN_PATH = /(^|[/_-])(log|sign)[-_]?(in|on)\b/i;

/** Sends a chapter's `given` requests in order, as its role, and adds each to `sent`. None there is sent again. */
export async function sendGiven(
  session: Session,
  options: SessionOptions,
  sent: GivenRequest[],
): Promise<void> {
  const { chapter, policy, signal, signIn } = options;
  if (!chapter) return;
  const { secrets, window } = session;
  let pageIsOpen = false;
  for (const [index, given] of chapter.given?.entries() ?? []) {
    if (index < sent.length) continue;
    const placed = (problem: Problem): Failure =>
      new Failure(
        disclose(
          withPosition({ ...problem, ...chapter.origin.at("given", index) }, options),
          secrets,
          PROBLEM,
        ),
      );
    const refuse = (code: Code, fault: string): Failure =>
      placed(error(code, `The \`given\` request ${given.request} ${fault}`));
    await prepareVariables(given, secrets, signal).catch((thrown: unknown) =>
      Promise.reject(thrown instanceof Failure ? placed(thrown.problems[0]) : thrown),
    );
    const { method = "GET", address } = splitPattern(given.request);
    const url = new URL(expandAddress(address, secrets), window.home).href;
    if (!window.origins.includes(urlOrigin(url)))
      throw refuse("GIVEN_FAILED", "is not to the app. Add its origin under `app.origins`.");
    // A GET that sets up data is a write too.
    if (policy === "none") throw refuse("WRITE_BLOCKED", "was not sent, as no write is allowed here.");
    const entry: GivenRequest = { request: given.request };
    sent.push(entry);
    const attempt = (): Promise<APIResponse> =>
      send(session, given, method, url, pageIsOpen).catch((cause: unknown) => {
        if (cause instanceof Failure) throw cause;
        const reason = errorSummary(cause).replaceAll(url, address);
        throw refuse("GIVEN_FAILED", `got no answer, and may have taken effect: ${reason}`);
      });
    let response = await attempt();
    if (
      !pageIsOpen &&
      TOKEN_REQUIRED_STATUSES.includes(response.status()) &&
      !isAccepted(given, response, url)
    ) {
      await navigate(session.state, window.home, defaultTimeout(options.project));
      await session.inspect();
      pageIsOpen = true;
      response = await attempt();
    }
    entry.status = response.status();
    if (isAccepted(given, response, url)) continue;
    if (signIn && (entry.status === 401 || SIGN_IN_PATH.test(response.headers().location ?? ""))) {
      sent.pop();
      throw refuse("SIGN_IN_EXPIRED", `was refused, as if the role ${signIn.role} were not signed in.`);
    }
    const hint = [302, 303, 401, 403].includes(entry.status)
      ? "Check that the chapter's `role` may send it."
      : "Check its address and its body. If this answer is right, list it under `status`.";
    throw refuse("GIVEN_FAILED", `was answered with HTTP ${entry.status}. ${hint}`);
  }
}

/** A form is answered with a redirect when it has worked, but so is a request from someone who is not signed in. */
function isAccepted({ status }: Given, response: APIResponse, url: string): boolean {
  if (status !== undefined) return [status].flat().includes(response.status());
  if (![302, 303].includes(response.status())) return response.ok();
  const next = new URL(response.headers().location ?? "", url);
  return urlOrigin(next.href) === urlOrigin(url) && !SIGN_IN_PATH.test(next.pathname);
}

async function send(
  session: Session,
  { json, form, headers }: Given,
  method: string,
  url: string,
  pageIsOpen: boolean,
): Promise<APIResponse> {
  const { secrets, window, state } = session;
  const expand = <Value>(value: Value): Value =>
    JSON.parse(JSON.stringify(value), (_key, part) =>
      typeof part === "string" ? secrets.expand(part) : part,
    );
  const own = Object.entries(expand(headers ?? {})).map(([name, value]) => [name.toLowerCase(), value]);
  return requestWithCookies(window, url, {
    method,
    headers: {
      accept: "application/json, */*",
      origin: urlOrigin(window.home),
      referer: window.home,
      ...(json !== undefined && { "content-type": "application/json" }),
      ...(await csrfHeaders(session, url, pageIsOpen)),
      ...window.network.headersFor(url),
      ...Object.fromEntries(own),
    },
    // A Buffer, since Playwright would encode a string again.
    data: json === undefined ? undefined : Buffer.from(JSON.stringify(expand(json))),
    form: form && expand(form),
    timeout: defaultTimeout(state.project),
    maxRedirects: 0,
  });
}

/** By the conventions of Angular and Laravel, Django, and Rails. */
async function csrfHeaders(
  { window }: Session,
  url: string,
  pageIsOpen: boolean,
): Promise<Record<string, string>> {
  const cookies = await window.context.cookies(url);
  const cookie = (name: string): string | undefined => cookies.find((each) => each.name === name)?.value;
  const inPage =
    pageIsOpen &&
    urlOrigin(window.page.url()) === urlOrigin(url) &&
    (await window.page.evaluate(() =>
      document.querySelector("meta[name=csrf-token]")?.getAttribute("content"),
    ));
  const [xsrf, django] = [cookie("XSRF-TOKEN"), cookie("csrftoken")];
  return {
    ...(xsrf && { "x-xsrf-token": decodeURIComponent(xsrf) }),
    ...(django && { "x-csrftoken": django }),
    ...(inPage && { "x-csrf-token": inPage }),
  };
}

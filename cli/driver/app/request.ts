import type { APIRequestContext, APIResponse, BrowserContext } from "playwright";
import { isUnderLocalhost } from "./address.js";

type Options = NonNullable<Parameters<APIRequestContext["fetch"]>[1]>;

/** A request from Node with the window's cookies. It reaches a name under `.localhost` as the browser does. */
export async function requestWithCookies(
  context: BrowserContext,
  address: string,
  options: Options,
): Promise<APIResponse> {
  const url = new URL(address);
  if (!isUnderLocalhost(url)) return context.request.fetch(address, options);
  const cookie = (await context.cookies(address)).map(({ name, value }) => `${name}=${value}`).join("; ");
  const headers = { host: url.host, cookie, ...options.headers };
  url.hostname = "localhost";
  return context.request.fetch(url.href, { ...options, headers });
}

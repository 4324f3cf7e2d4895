import type { APIRequestContext, APIResponse, BrowserContext } from "playwright";
import { isUnderLocalhost } from "./address.js";
import { type AppInstance, instanceAddress } from "./instance.js";

type Options = NonNullable<Parameters<APIRequestContext["fetch"]>[1]>;

/** A request from Node with the window's cookies. It reaches the server that the window's browser would. */
export async function requestWithCookies(
  { context, instance }: { context: BrowserContext; instance?: AppInstance },
  address: string,
  options: Options,
): Promise<APIResponse> {
  const url = new URL(instanceAddress(address, instance));
  const headers: Record<string, string> = { host: new URL(address).host };
  if (isUnderLocalhost(url)) {
    headers.cookie = (await context.cookies(address)).map(({ name, value }) => `${name}=${value}`).join("; ");
    url.hostname = "localhost";
  }
  return context.request.fetch(url.href, { ...options, headers: { ...headers, ...options.headers } });
}

import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import type { Project } from "../../manifest/project.js";
import { environmentValue, findVariables } from "../../manifest/variables.js";
import { appUrl } from "./address.js";

/**
 * A further copy of the app, under `app.instances`. Its browser opens the same addresses as the first one's, and
 * connects to another port, so that a page which prints its own address looks the same.
 */
export interface AppInstance {
  /** From 2. */
  number: number;
  port: string;
  /** The port that it stands in for. */
  appPort: string;
  /** The names of its host. The one in `app.url` is first. */
  hostnames: string[];
}

function portOf({ port, protocol }: URL): string {
  return port || (protocol === "https:" ? "443" : "80");
}

export async function createInstance(project: Project, number: number): Promise<AppInstance> {
  const url = new URL(appUrl(project));
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const port = String((server.address() as AddressInfo).port);
  await once(server.close(), "close");
  const hostnames = [...new Set([url.hostname, "localhost", "127.0.0.1"])];
  return { number, port, appPort: portOf(url), hostnames };
}

/** The environment of `app.start` and `app.reset`. */
export function instanceEnvironment(project: Project, instance?: AppInstance): NodeJS.ProcessEnv {
  const { instances, url } = project.manual.app;
  if (instances === undefined) return process.env;
  const appPort = portOf(new URL(appUrl(project)));
  const named = findVariables(url).filter((variable) => environmentValue(variable) === appPort);
  const ports = ["PORT", ...named.map(({ name }) => name)].map((name) => [name, instance?.port ?? appPort]);
  return {
    ...process.env,
    ...Object.fromEntries(ports),
    MANUALWRIGHT_INSTANCE: String(instance?.number ?? 1),
  };
}

/** Where Node reaches what the instance's browser knows by `address`. */
export function instanceAddress(address: string, instance?: AppInstance): string {
  const url = new URL(address);
  const isMapped = instance?.hostnames.some((name) => `.${url.hostname}`.endsWith(`.${name}`));
  if (!instance || !isMapped || portOf(url) !== instance.appPort) return address;
  url.port = instance.port;
  return url.href;
}

/** Chromium's flag for the same mapping. */
export function hostResolverFlag({ hostnames, appPort, port }: AppInstance): string {
  const rules = hostnames.flatMap((name) => {
    const server = name.replace(/^.*\.(localhost\.?)$/, "$1");
    return [name, `*.${name}`].map((pattern) => `MAP ${pattern}:${appPort} ${server}:${port}`);
  });
  return `--host-resolver-rules=${rules.join(",")}`;
}

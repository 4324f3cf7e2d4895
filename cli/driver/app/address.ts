import { existsSync } from "node:fs";
import http from "node:http";
import https from "node:https";
import type { LookupFunction } from "node:net";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Project } from "../../manifest/project.js";
import type { Mode } from "../../manifest/schema/manual.js";
import { command } from "../../report/next.js";
import { fail } from "../../report/problem.js";
import { projectSecrets } from "../../secrets/store.js";

export function resolveMode(project: Project, mode?: Mode): Mode {
  return mode ?? project.manual.app.mode ?? "web";
}

/** `app.url` with its variables filled in. A relative `file:` address starts at the project folder. */
export function appUrl(project: Project): string {
  return addressAt(project, "url");
}

/** What must answer before a window can open. An Electron app may have no such address. `port` is an instance's. */
export function readinessUrl(project: Project, mode?: Mode, port?: string): string | undefined {
  if (port !== undefined) return Object.assign(new URL(appUrl(project)), { port }).href;
  const { url, endpoint } = project.manual.app;
  const chosen = resolveMode(project, mode);
  if (chosen === "cdp" && endpoint !== undefined) return addressAt(project, "endpoint");
  return chosen === "electron" && url === undefined ? undefined : appUrl(project);
}

function addressAt(project: Project, key: "url" | "endpoint"): string {
  const written = project.manual.app[key];
  const text = projectSecrets(project)
    .expand(written ?? "")
    .trim();
  if (/^file:/i.test(text)) return new URL(text, pathToFileURL(join(project.root, "/"))).href;
  if (/^[a-z][\w+.-]*:\/\//i.test(text) && URL.canParse(text)) return new URL(text).href;
  const fault = written === undefined ? "is missing" : `(${written}) is not an http, https or file address`;
  fail("APP_ADDRESS_INVALID", `\`app.${key}\` ${fault}. Write one such as http://127.0.0.1:5173.`, {
    ...project.origin.at("app", key),
    next: [command("validate")],
  });
}

/** As `URL.origin`, which has no name for `file:` and for the schemes of desktop apps. */
export function urlOrigin(url: string): string {
  if (!URL.canParse(url)) return "null";
  const { origin, protocol, host } = new URL(url);
  return origin === "null" ? `${protocol}//${host}` : origin;
}

/** The origins that the manifest names. A desktop app's window adds its own: see `AppWindow.origins`. */
export function appOrigins(project: Project): string[] {
  const { url, endpoint, origins = [] } = project.manual.app;
  const debugging = resolveMode(project) === "cdp" && endpoint === undefined;
  const further = origins.map((origin) => projectSecrets(project).expand(origin));
  return [
    ...new Set([...(url === undefined || debugging ? [] : [appUrl(project)]), ...further].map(urlOrigin)),
  ];
}

/** Chromium takes every name under `.localhost` for this machine. The system's resolver, which Node asks, often does not. */
export function isUnderLocalhost({ hostname }: URL): boolean {
  return /\.localhost\.?$/.test(hostname);
}

const lookUpLoopback: LookupFunction = (_hostname, _options, answer) => {
  const addresses = [
    { address: "127.0.0.1", family: 4 },
    { address: "::1", family: 6 },
  ];
  process.nextTick(answer, null, addresses);
};

export type PingResult = "answers" | "gateway" | "silent" | "refused";

/** Any status is an answer, but 502 to 504 come from a gateway whose app may still be starting. */
export function pingApp(address: string, maxWait: number, signal?: AbortSignal): Promise<PingResult> {
  const url = new URL(address.replace(/^ws/, "http"));
  if (url.protocol === "file:") return Promise.resolve(existsSync(url) ? "answers" : "refused");
  // A desktop app serves a scheme of its own from inside.
  if (!url.protocol.startsWith("http")) return Promise.resolve("answers");
  // Nothing private is sent and nothing is trusted here; judging the certificate is left to the browser.
  const options = {
    method: "HEAD",
    agent: false,
    rejectUnauthorized: false,
    auth: null,
    timeout: maxWait,
    signal,
    // A development server listens on one of 127.0.0.1 and ::1.
    autoSelectFamily: true,
    ...(isUnderLocalhost(url) && { lookup: lookUpLoopback }),
  };
  return new Promise((resolve) => {
    const request = (url.protocol === "https:" ? https : http).request(url, options);
    const end = (answer: PingResult): void => {
      resolve(answer);
      request.destroy();
    };
    request.on("response", ({ statusCode = 0 }) =>
      end([502, 503, 504].includes(statusCode) ? "gateway" : "answers"),
    );
    request.on("timeout", () => end("silent"));
    request.on("error", ({ code }: NodeJS.ErrnoException) =>
      end(code?.startsWith("HPE_") ? "answers" : "refused"),
    );
    request.end();
  });
}

export async function isAppUp(project: Project, mode?: Mode, port?: string): Promise<boolean> {
  const address = readinessUrl(project, mode, port);
  if (address === undefined) return true;
  return ["answers", "gateway"].includes(
    await pingApp(address, Math.max(project.manual.timeout ?? 0, 10_000)),
  );
}

import { validateHeaderName, validateHeaderValue } from "node:http";
import type { Project } from "../../manifest/project.js";
import { command } from "../../report/next.js";
import { fail } from "../../report/problem.js";
import type { Secrets } from "../../secrets/store.js";

/** Chromium would leave a request hanging rather than send one of these from us. */
const BROWSERS_OWN =
  /^(host|content-length|transfer-encoding|te|trailer|upgrade|keep-alive|connection|proxy-.*)$/i;

/** Adds `app.basicAuth` and `app.headers` to a request's own headers. Absent when the manual has neither. */
export type Credentials = (own: Record<string, string>) => Record<string, string>;

export function createCredentials(project: Project, secrets: Secrets): Credentials | undefined {
  const { basicAuth, headers = {} } = project.manual.app;
  const extra = Object.entries(headers).map(([name, value]) =>
    validateHeader(project, name, secrets.expand(value).trim()),
  );
  const removed = extra.filter(([, value]) => value === "").map(([name]) => name);
  if (!basicAuth && extra.length === 0) return undefined;
  const basic: Record<string, string> = {};
  if (basicAuth) {
    const pair = `${secrets.expand(basicAuth.username)}:${secrets.expand(basicAuth.password)}`;
    const token = Buffer.from(pair).toString("base64");
    secrets.add(token);
    basic.authorization = `Basic ${token}`;
  }
  // An app's own bearer token goes before basic auth, as it does in any browser.
  return (own) => {
    const all = { ...basic, ...own, ...Object.fromEntries(extra) };
    return Object.fromEntries(Object.entries(all).filter(([name]) => !removed.includes(name)));
  };
}

function validateHeader(project: Project, name: string, value: string): [string, string] {
  const refuse = (why: string): never =>
    fail("SETTING_REFUSED", `The header ${name} cannot be sent: ${why}.`, {
      ...project.origin.at("app", "headers", name),
      next: [command("validate")],
    });
  if (BROWSERS_OWN.test(name)) refuse("the browser sets it itself");
  try {
    validateHeaderName(name);
    validateHeaderValue(name, value);
  } catch {
    refuse("its name or value holds a character that HTTP does not allow, such as a line break");
  }
  return [name.toLowerCase(), value];
}

import { mkdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import * as z from "zod/mini";
import type { Project } from "../../manifest/project.js";
import { findVariables } from "../../manifest/variables.js";
import { type Format, fromRoot, readFormat, writeJson } from "../../record/format.js";
import { stateFolder } from "../../record/store.js";
import { command } from "../../report/next.js";
import { disclose } from "../../secrets/disclose.js";
import { Secrets } from "../../secrets/store.js";
import type { SignIn } from "./state.js";

const items = z.array(z.object({ name: z.string(), value: z.string() }));
const shape = z.object({
  formatVersion: z.literal(1),
  cookies: z.array(
    z.looseObject({
      name: z.string(),
      value: z.string(),
      domain: z.string(),
      path: z.string(),
      expires: z.number(),
      httpOnly: z.boolean(),
      secure: z.boolean(),
      sameSite: z.enum(["Strict", "Lax", "None"]),
    }),
  ),
  origins: z.array(
    z.object({
      origin: z.string(),
      localStorage: items,
      sessionStorage: items,
      indexedDB: z.optional(z.array(z.unknown())),
    }),
  ),
});
const format: Format<z.infer<typeof shape>> = { noun: "saved sign-in", version: 1, shape };

/** Stands in the file for a variable's value. Text of the app's own that looks like `${NAME}` must read nothing. */
const VARIABLE = /\u{e000}(\w+)\u{e000}/gu;

async function signInPath({ root }: Project, role: string): Promise<string> {
  return join(await stateFolder(root), "sign-ins", `${encodeURIComponent(role).replaceAll("*", "%2A")}.json`);
}

export async function readSignIn(project: Project, role: string): Promise<SignIn | undefined> {
  const saved = readFormat(project.root, await signInPath(project, role), format, command("login", role));
  if (!saved) return undefined;
  const secrets = new Secrets();
  const { cookies, origins } = mapTexts(saved, (text) =>
    text.replace(VARIABLE, (_, name) => secrets.expand(`\${${name}}`)),
  );
  return { role, secrets: secrets.list(), cookies, origins };
}

/** Gives the file, and the names of what was left out of it because it holds a secret that no variable can restore. */
export async function saveSignIn(
  project: Project,
  signIn: SignIn,
): Promise<{ file: string; withheld: string[] }> {
  const secrets = new Secrets();
  for (const text of signIn.secrets) secrets.add(text);
  const { cookies, origins } = mapTexts(signIn, withoutVariables(project, signIn.secrets));
  const withheld: string[] = [];
  const clean = <Item>(all: Item[]): Item[] =>
    all.filter((item) => {
      const shown = holdsSecret(item, secrets);
      if (shown) withheld.push(disclose(String(Reflect.get(Object(item), "name")), secrets));
      return !shown;
    });
  const saved = {
    formatVersion: format.version,
    cookies: clean(cookies),
    origins: origins.map(({ origin, localStorage, sessionStorage, indexedDB }) => ({
      origin,
      localStorage: clean(localStorage),
      sessionStorage: clean(sessionStorage),
      indexedDB: indexedDB && clean(indexedDB),
    })),
  };
  const path = await signInPath(project, signIn.role);
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  await writeFileAtomic(path, writeJson(saved), { mode: 0o600 });
  return { file: fromRoot(project.root, path), withheld };
}

function withoutVariables({ manual }: Project, secrets: string[]): (text: string) => string {
  const named = new Set(
    findVariables(manual).flatMap(({ source, name }) => (source === "secret" ? name : [])),
  );
  const variables = Object.entries(process.env)
    .flatMap(([name, value = ""]) => (secrets.includes(value) && named.has(name) ? [{ name, value }] : []))
    .sort((a, b) => b.value.length - a.value.length);
  const replace = (text: string, [first, ...rest]: typeof variables): string =>
    first
      ? text
          .split(first.value)
          .map((part) => replace(part, rest))
          .join(`\u{e000}${first.name}\u{e000}`)
      : text;
  return (text) => replace(text, variables);
}

/** Also looks inside Base64, where `user:password` is often kept. */
function holdsSecret(item: unknown, secrets: Secrets): boolean {
  let found = false;
  mapTexts(item, (whole) => {
    const text = whole.replace(VARIABLE, " ");
    const decoded = (text.match(/[\w+/-]{8,}/g) ?? []).map((run) => Buffer.from(run, "base64").toString());
    found ||= [text, ...decoded].some((form) => secrets.shownIn(form));
    return whole;
  });
  return found;
}

function mapTexts<Value>(value: Value, change: (text: string) => string): Value {
  return JSON.parse(JSON.stringify(value), (key, part) =>
    typeof part === "string" && key !== "sameSite" ? change(part) : part,
  );
}

import type { Project } from "../manifest/project.js";
import type { Redaction } from "../manifest/schema/shot.js";
import {
  environmentValue,
  findVariables,
  replaceVariables,
  type Variable,
  type VariableSource,
} from "../manifest/variables.js";
import { command } from "../report/next.js";
import { fail } from "../report/problem.js";
import type { Finder } from "./pattern.js";
import { secretSource } from "./pattern.js";

export const REDACTED = "[redacted]";

/** Fields that hold our words or the author's, never the app's. A password such as `admin` must not garble them. */
const OURS = new Set([
  ...["code", "severity", "file", "chapter", "locale", "variant", "action", "slot", "next", "stepId"],
  ...["role", "tag", "states", "kind", "method", "outcome", "environment", "picture"],
]);

/** The texts that may appear in nothing that we write or print. */
export class Secrets {
  private readonly texts = new Set<string>();
  private readonly patterns = new Set<string>();
  private compiled: RegExp[] | undefined;

  /** Fills in `${NAME}`, which becomes a secret, and `${plain:NAME}`, which does not. `${NAME:-text}` has a default. */
  expand(text: string): string {
    const readers: Record<VariableSource, (variable: Variable) => string> = {
      plain: requireEnvironment,
      secret: (variable) => {
        const value = requireEnvironment(variable);
        this.add(value);
        return value;
      },
    };
    return replaceVariables(text, (variable) => readers[variable.source](variable));
  }

  add(text: string): void {
    if (text.trim() === "" || this.texts.has(text)) return;
    this.texts.add(text);
    this.compiled = undefined;
  }

  addRule({ value, pattern }: Redaction): void {
    if (value !== undefined) this.add(this.expand(value));
    if (pattern !== undefined) this.patterns.add(pattern);
    this.compiled = undefined;
  }

  list(): string[] {
    return [...this.texts];
  }

  /** Each secret as it stands, and as URLs, JSON and Base64 carry it. */
  forms(): string[] {
    return [...new Set(this.list().flatMap(formsOf))].sort((a, b) => b.length - a.length);
  }

  /** Regular expressions that find every secret. */
  finders(): Finder[] {
    const texts: Finder[] = this.texts.size > 0 ? [[this.forms().map(secretSource).join("|"), "giu"]] : [];
    return [...texts, ...[...this.patterns].map((pattern): Finder => [pattern, "g"])];
  }

  shownIn(text: string): boolean {
    return this.scrubText(text) !== text;
  }

  /** A copy of a value with every secret taken out of its strings. */
  scrub<Value>(value: Value): Value {
    if (this.texts.size + this.patterns.size === 0) return value;
    return this.scrubDeep(value, false) as Value;
  }

  /** As `scrub`, for data from the app, in which no key is ours. */
  scrubData(value: unknown): unknown {
    return this.scrubDeep(value, true);
  }

  private scrubDeep(value: unknown, foreign: boolean): unknown {
    if (typeof value === "string") return this.scrubText(value);
    if (Array.isArray(value)) return value.map((item) => this.scrubDeep(item, foreign));
    if (foreign && typeof value === "number" && this.shownIn(String(value))) return REDACTED;
    if (typeof value !== "object" || value === null || value instanceof Uint8Array) return value;
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => {
        if (foreign) return [this.scrubText(key), this.scrubDeep(item, true)];
        // A shot's name is its file's name, which the author chose.
        const ours = OURS.has(key) || (key === "name" && "crop" in value);
        return [key, ours ? item : this.scrubDeep(item, false)];
      }),
    );
  }

  private scrubText(text: string): string {
    this.compiled ??= this.finders().map((finder) => new RegExp(...finder));
    const without = (part: string, finder: RegExp): string =>
      part.replace(finder, (found) => found && REDACTED);
    return this.compiled.reduce(
      (done, finder) =>
        done
          .split(REDACTED)
          .map((part) => without(part, finder))
          .join(REDACTED),
      text,
    );
  }
}

function requireEnvironment(variable: Variable): string {
  const message = `The environment variable ${variable.name} is not set. Set it, and run the command again.`;
  return environmentValue(variable) ?? fail("ENV_MISSING", message, { next: [command("doctor")] });
}

function formsOf(text: string): string[] {
  const inForm = new URLSearchParams({ v: text }).toString().slice(2);
  const base64 = text.length < 6 ? [] : [Buffer.from(text).toString("base64").replace(/=+$/, "")];
  return [
    text,
    inForm,
    encodeURIComponent(text),
    encodeURI(text),
    JSON.stringify(text).slice(1, -1),
    ...base64,
  ];
}

const known = new WeakMap<Project, string[]>();

/** The secrets that the manifests give away before any page opens, whichever chapter names them. */
export function projectSecrets(project: Project): Secrets {
  const secrets = new Secrets();
  const texts = known.get(project) ?? declared(project);
  known.set(project, texts);
  for (const text of texts) secrets.add(text);
  for (const { pattern } of project.manual.redact ?? []) secrets.addRule({ pattern });
  return secrets;
}

function declared({ manual, chapters, flows, signIns }: Project): string[] {
  const plans = [...chapters.map(({ plan }) => plan), ...Object.values(flows), ...Object.values(signIns)];
  const steps = plans.flat().map(({ step }) => step);
  const rules = [manual, ...steps].flatMap((holder) => ("redact" in holder && holder.redact) || []);
  const variables = findVariables([manual, steps, chapters.map(({ start }) => start)]).map(
    ({ source, name }) => source === "secret" && process.env[name],
  );
  const literals = [...rules.map(({ value }) => value), manual.app.basicAuth?.password];
  return [...variables, ...literals.filter((text) => findVariables(text).length === 0)].filter(
    (text) => typeof text === "string",
  );
}

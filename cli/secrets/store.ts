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
import {
  createSecretFinder,
  isDistinctive,
  type KnownSecret,
  type SecretFinder,
  type SecretSpan,
} from "./finder.js";

/** The texts that may appear in nothing that we write or print. `disclose` takes them out. */
export class Secrets {
  /** Rises with every change. */
  version = 0;
  /** By name, what `remember` steps have read. */
  readonly remembered = new Map<string, string>();
  /** By the name of its seed, the one-time code for the step under way. */
  readonly codes = new Map<string, string>();
  /** Gives the secrets in a text that are known only by their digests. */
  recognize?: (text: string) => KnownSecret[];
  private readonly secrets = new Map<string, KnownSecret>();
  private finder: SecretFinder | undefined;
  private readonly found = new Map<string, SecretSpan[]>();

  /** Fills in `${NAME}`, which becomes a secret, and `${plain:NAME}`, which does not. `${NAME:-text}` has a default. */
  expand(text: string): string {
    const readers: Record<VariableSource, (variable: Variable) => string> = {
      plain: requireEnvironment,
      dollar: () => "$",
      // `redact` is read before the first step, when neither has a value yet.
      var: ({ name, fallback, written }) => this.remembered.get(name) ?? fallback ?? written,
      totp: ({ name, written }) => this.codes.get(name) ?? written,
      secret: (variable) => {
        const value = requireEnvironment(variable);
        this.add(value);
        return value;
      },
    };
    return replaceVariables(text, (variable) => readers[variable.source](variable));
  }

  add(text: string): void {
    this.learn({ text, style: "cover" });
  }

  /** What the author named goes before what was `detected`, a chapter's own before another's, and a style before a cover. */
  learn(secret: KnownSecret): void {
    const { text, pattern, label } = secret;
    if (!(text ?? pattern ?? label)?.trim()) return;
    const key = JSON.stringify([text, pattern, label]);
    const rank = ({ detected, from, style }: KnownSecret): number =>
      (detected ? 0 : 2) + (from ? 0 : 1) + (!from && style !== "cover" ? 1 : 0);
    const known = this.secrets.get(key);
    if (known && rank(known) >= rank(secret)) return;
    this.secrets.set(key, secret);
    this.version++;
    this.finder = undefined;
    this.found.clear();
    if (text !== undefined && isDistinctive(text) && this !== commandSecrets) commandSecrets.add(text);
  }

  known(): KnownSecret[] {
    return [...this.secrets.values()];
  }

  /** The texts that were typed, read from the environment or redacted here. */
  list(): string[] {
    return this.known().flatMap(({ text, detected, from }) =>
      text === undefined || detected || from ? [] : text,
    );
  }

  /** Every copy of a known secret. The same labels come up in step after step, so the answers are kept. */
  find(text: string): SecretSpan[] {
    if (this.secrets.size === 0 && !this.recognize) return [];
    this.finder ??= createSecretFinder(this.known());
    const spans = this.found.get(text) ?? [...this.finder(text), ...this.findRecognized(text)];
    this.found.set(text, spans);
    return spans;
  }

  private findRecognized(text: string): SecretSpan[] {
    const recognized = this.recognize?.(text) ?? [];
    return recognized.length > 0 ? createSecretFinder(recognized)(text) : [];
  }

  shownIn(text: string): boolean {
    return this.find(text).length > 0;
  }
}

/**
 * Every secret that this process has met, for what belongs to no one chapter: progress, a crash, the final list of
 * problems. A word such as `admin` is not among them, since there it is likelier to be ours.
 */
export const commandSecrets = new Secrets();

function requireEnvironment(variable: Variable): string {
  const message = `The environment variable ${variable.name} is not set. Set it, and run the command again.`;
  return environmentValue(variable) ?? fail("ENV_MISSING", message, { next: [command("doctor")] });
}

const declaredIn = new WeakMap<Project, KnownSecret[]>();

/** The secrets that the manifests give away before any page opens, whichever chapter names them. */
export function projectSecrets(project: Project): Secrets {
  const secrets = new Secrets();
  const declared = declaredIn.get(project) ?? declaredSecrets(project);
  declaredIn.set(project, declared);
  for (const secret of declared) secrets.learn(secret);
  return secrets;
}

function declaredSecrets({ manual, chapters, flows, signIns }: Project): KnownSecret[] {
  const plans = [...chapters.map(({ plan }) => plan), ...Object.values(flows), ...Object.values(signIns)];
  const steps = plans.flat().map(({ step }) => step);
  const rules: Redaction[] = [manual, ...steps].flatMap(
    (holder) => ("redact" in holder && holder.redact) || [],
  );
  const variables = findVariables([manual, steps, chapters.map(({ start, given }) => [start, given])]).map(
    ({ source, name }) => (source === "secret" || source === "totp") && process.env[name],
  );
  const values = [...rules.map(({ value }) => value), manual.app.basicAuth?.password].map(
    (text) => text && replaceVariables(text, (variable) => environmentValue(variable) ?? variable.written),
  );
  return [
    ...[...variables, ...values].flatMap((text) => (text ? { text } : [])),
    ...(manual.redact ?? []).flatMap(({ pattern }) => (pattern ? { pattern } : [])),
  ].map((secret) => ({ ...secret, style: "cover" }));
}

import type { Project } from "../../manifest/project.js";
import type { Step } from "../../manifest/schema/step.js";
import {
  environmentValue,
  escapeVariables,
  findVariables,
  formatVariable,
} from "../../manifest/variables.js";
import { withValue } from "../../manifest/wording/fill.js";
import { wordsIn } from "../../manifest/words.js";
import { projectSecrets, Secrets } from "../../secrets/store.js";
import { replaceSecrets } from "./chapter-text.js";
import type { RecordedStep, Recording } from "./recording.js";

function typedPassword({ step, password }: RecordedStep): string | undefined {
  const typed = step.answer ?? ("text" in step ? step.text : undefined);
  return password && typeof typed === "string" && typed !== "" ? typed : undefined;
}

/** Those of the window, and the passwords that were typed. */
export function recordedSecrets({ steps, secrets: known }: Recording): Secrets {
  const secrets = new Secrets();
  secrets.recognize = known.recognize;
  for (const secret of known.known()) secrets.learn(secret);
  for (const each of steps) secrets.add(typedPassword(each) ?? "");
  return secrets;
}

function toName(words: string): string {
  const plain = words
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .replace(/([a-z])([A-Z])/g, "$1_$2");
  return (plain.toUpperCase().match(/[A-Z][A-Z\d]*/g) ?? []).slice(-3).join("_");
}

/** Makes what was recorded fit for a file: typed secrets become variables, and all other text stays text. */
export class TypedSecrets {
  /** By name, the values of the variables that stand for typed secrets. */
  readonly variables = new Map<string, string>();
  private readonly secrets = new Secrets();
  /** By their text, with the label of the field. */
  private readonly passwords = new Map<string, string>();

  constructor(
    private readonly project: Project,
    private readonly id: string,
    recording: Recording,
  ) {
    const { opening, steps } = recording;
    for (const each of steps) {
      const typed = typedPassword(each);
      if (typed && !this.passwords.has(typed)) this.passwords.set(typed, each.label ?? "");
    }
    // A password such as "admin" is also a word of the app's own, by which a step may have to name a control.
    const first = steps.findIndex(typedPassword);
    const views = [opening, ...steps.slice(0, Math.max(0, first))].flatMap(({ view }) => view?.texts ?? []);
    const appWords = new Set(
      [...views, ...steps.map(({ label = "" }) => label)].flatMap((text) =>
        text.toLowerCase().split(/[^a-z]+/),
      ),
    );
    const passwords = [...this.passwords.keys(), ...projectSecrets(project).list()];
    const isAppWord = (text = ""): boolean => passwords.includes(text) && appWords.has(text.toLowerCase());
    for (const secret of recordedSecrets(recording).known())
      if (!isAppWord(secret.text)) this.secrets.learn(secret);
  }

  protect<Part extends object>(part: Part): Part {
    const write = (text: string): string =>
      this.passwords.has(text) ? this.variableFor(text) : escapeVariables(text);
    const literal = wordsIn(part)
      .filter(({ wording }) => !wording)
      .reduce((done: unknown, { path, words }) => {
        const change = isTyped(part, path) ? write : escapeVariables;
        const entries = typeof words === "string" ? undefined : Object.entries(words);
        const value = entries && Object.fromEntries(entries.map(([locale, text]) => [locale, change(text)]));
        return withValue(done, path, value ?? change(String(words)));
      }, part);
    return replaceSecrets(literal as Part, this.secrets, (secret) => this.variableFor(secret));
  }

  /** The project's own variable if one holds this value, and otherwise a free name after the field's label. */
  private variableFor(secret: string): string {
    const { manual, chapters, flows } = this.project;
    const steps = [...chapters.map(({ plan }) => plan), ...Object.values(flows)]
      .flat()
      .map(({ step }) => step);
    const used = findVariables([manual, steps]);
    const own = used.find((each) => each.source === "secret" && environmentValue(each) === secret)?.name;
    const known = [...this.variables].find(([, value]) => value === secret)?.[0];
    const isFree = (name: string): boolean =>
      !this.variables.has(name) &&
      (process.env[name] === secret ||
        (process.env[name] === undefined && !used.some((each) => each.name === name)));
    const label = toName(this.passwords.get(secret) ?? "");
    const noun = !this.passwords.has(secret)
      ? "SECRET"
      : /PASS|PIN|CODE|KEY|TOKEN|SECRET/.test(label)
        ? label
        : "PASSWORD";
    const scoped = [toName(this.id), noun].filter(Boolean).join("_");
    let name = known ?? own ?? (noun === "SECRET" ? scoped : noun);
    for (let count = 1; !known && !own && !isFree(name); count++)
      name = count === 1 ? scoped : `${scoped}_${count}`;
    this.variables.set(name, secret);
    return formatVariable({ source: "secret", name });
  }
}

/** Whether the path leads to what a step types, or to the value that a check expects of a field. */
function isTyped(part: object, path: readonly (string | number)[]): boolean {
  const holder = path.slice(0, -1).reduce((outer: unknown, key) => Reflect.get(Object(outer), key), part);
  return (holder as Partial<Step>).action !== undefined && /^(text|answer|value)$/.test(String(path.at(-1)));
}

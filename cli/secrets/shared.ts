import { randomUUID } from "node:crypto";
import * as z from "zod/mini";
import { type Edition, inLocale } from "../manifest/edition.js";
import type { Chapter, Project } from "../manifest/project.js";
import { type Change, readFormat } from "../record/format.js";
import { hashValue } from "../record/hash.js";
import { statePath } from "../record/store.js";
import { Failure } from "../report/problem.js";
import { createRecognizer, type Digest, toDigest } from "./digests.js";
import type { KnownSecret } from "./finder.js";
import { redactionIds } from "./rules.js";
import { projectSecrets, type Secrets } from "./store.js";

/** An app that makes a new token in every run may go on listing the old ones. */
const KEPT_PER_CHAPTER = 300;

const digest = z.looseObject({ salt: z.string(), length: z.number(), hint: z.number(), hash: z.string() });
export const chapterDigests = z.record(
  z.string(),
  z.object({
    /** The `redact` entries that found them. Removing one drops them all. */
    rules: z.array(z.string()),
    /** The last run found nothing that the one before had not. */
    steady: z.boolean(),
    digests: z.array(z.custom<Digest>((each) => digest.safeParse(each).success)),
  }),
);
export type ChapterDigests = z.infer<typeof chapterDigests>;

const shape = z.object({ chapters: chapterDigests, withdrawn: z.optional(z.string()) });
const format = { noun: "list of secrets' digests", version: 1, shape };

/**
 * What each chapter has found to be a secret, for all the others. Within a command they are known as text.
 * Between commands they are kept as salted digests, in `.manualwright/` and so out of git.
 */
export class SharedSecrets {
  /** The `state` for which the published files were last searched. */
  withdrawn: string | undefined;
  private readonly learnt = new Map<string, KnownSecret[]>();
  private readonly stored: ChapterDigests = {};
  /** The chapters in which this command has found a secret that had no digest. */
  private readonly changed = new Set<string>();
  private readonly salt: string;

  constructor(private readonly project: Project) {
    const file = this.read();
    this.withdrawn = file?.withdrawn;
    this.merge(file?.chapters ?? {});
    this.salt = Object.values(this.stored)[0]?.digests[0]?.salt ?? randomUUID();
  }

  /** The manifests' secrets, and those of every chapter but this one, which finds its own. */
  secretsFor(edition: Edition, chapter?: Pick<Chapter, "id">): Secrets {
    const secrets = projectSecrets(this.project);
    const others = <Value>(entries: [string, Value][]) => entries.filter(([id]) => id !== chapter?.id);
    const shared = (
      text: string | undefined,
      from: string,
      { style, replace, detected }: Omit<KnownSecret, "text">,
    ): KnownSecret => {
      const replacement = style === "replace" ? (inLocale(replace, edition) ?? "••••••••") : undefined;
      return { text, style, replace, replacement, detected, from };
    };
    for (const [id, all] of others([...this.learnt]))
      for (const secret of all) secrets.learn(shared(secret.text, id, secret));
    const digests = others(Object.entries(this.stored)).flatMap(([id, each]) =>
      each.digests.map((one) => ({ ...one, id })),
    );
    if (digests.length === 0) return secrets;
    const recognize = createRecognizer(digests);
    secrets.recognize = (text) => recognize(text).map(([found, one]) => shared(found, one.id, one));
    return secrets;
  }

  /** With `keep`, digests are stored for later commands. A failed replay may have redacted the wrong element. */
  share(chapter: Chapter, found: KnownSecret[], { keep }: { keep: boolean }): void {
    for (const secret of found) {
      const id = secret.from ?? chapter.id;
      const known = this.learnt.get(id) ?? [];
      if (!known.some(({ text }) => text === secret.text)) this.learnt.set(id, [...known, secret]);
      if (keep) this.keep(id, [toDigest(secret, this.salt)], secret.from === undefined);
    }
    const entry = keep ? this.entry(chapter.id) : undefined;
    if (entry) entry.steady = !this.changed.has(chapter.id) && entry.digests.length > 0;
  }

  /** Whether a chapter's secrets have been the same from run to run, so that their digests will do. */
  isSteady(chapter: Chapter): boolean {
    return this.stored[chapter.id]?.steady ?? false;
  }

  forget(chapter: Chapter): void {
    delete this.stored[chapter.id];
  }

  merge(chapters: ChapterDigests): void {
    for (const [id, { rules, steady, digests }] of Object.entries(chapters)) {
      const entry = this.entry(id);
      if (!entry || !rules.every((rule) => entry.rules.includes(rule))) continue;
      this.keep(id, digests, false);
      entry.steady = steady && rules.length === entry.rules.length;
    }
  }

  get digests(): ChapterDigests {
    return Object.fromEntries(Object.entries(this.stored).filter(([, { digests }]) => digests.length > 0));
  }

  /** Changes whenever there is a new secret. Undefined when there is none at all. */
  get state(): string | undefined {
    const declared = projectSecrets(this.project)
      .known()
      .map(({ text, pattern }) => pattern ?? toDigest({ text, style: "cover" }, "").hash.slice(0, 2));
    const rules = this.project.chapters.flatMap((chapter) => redactionIds(this.project, chapter));
    const found = Object.values(this.stored).flatMap(({ digests }) => digests.map(({ hash }) => hash));
    const all = [...new Set([...declared, ...rules, ...found])].sort();
    return all.length > 0 ? hashValue(all) : undefined;
  }

  change(): Change {
    const content = JSON.stringify({
      formatVersion: format.version,
      chapters: this.digests,
      withdrawn: this.withdrawn,
    });
    return { path: this.path, content: this.state && content };
  }

  private get path(): string {
    return statePath(this.project.root, "secrets.json");
  }

  /** A file that cannot be read is as good as none: the secrets are found again. */
  private read(): z.infer<typeof shape> | undefined {
    try {
      return readFormat(this.project.root, this.path, format);
    } catch (cause) {
      if (cause instanceof Failure) return undefined;
      throw cause;
    }
  }

  private entry(id: string): ChapterDigests[string] | undefined {
    const chapter = this.project.chapters.find((each) => each.id === id);
    if (chapter)
      this.stored[id] ??= { rules: redactionIds(this.project, chapter), steady: false, digests: [] };
    return this.stored[id];
  }

  private keep(id: string, digests: Digest[], isNews: boolean): void {
    const entry = this.entry(id);
    if (!entry) return;
    const others = entry.digests.filter(({ hash }) => !digests.some((each) => each.hash === hash));
    if (isNews && others.length === entry.digests.length) this.changed.add(id);
    entry.digests = [...others, ...digests].slice(-KEPT_PER_CHAPTER);
  }
}

const byProject = new WeakMap<Project, SharedSecrets>();

/** One for each loading of a project. */
export function sharedSecrets(project: Project): SharedSecrets {
  const shared = byProject.get(project) ?? new SharedSecrets(project);
  byProject.set(project, shared);
  return shared;
}

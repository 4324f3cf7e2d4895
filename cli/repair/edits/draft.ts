import { isDeepStrictEqual } from "node:util";
import { appLocales, type Edition } from "../../manifest/edition.js";
import { loadProject } from "../../manifest/load.js";
import type { Origin, Project } from "../../manifest/project.js";
import type { Target } from "../../manifest/schema/target.js";
import type { LocalTarget } from "../../manifest/targets.js";
import { type Edit, editYaml } from "../../manifest/yaml/edit.js";
import { readText } from "../../manifest/yaml/text-file.js";
import { namingKeys, type Site, siteEdits, siteKey } from "./sites.js";
import { collapseWords, withLocale } from "./words.js";

/** A new target for a site or, without `site`, a click to insert before the step at `origin`. */
export interface Fix {
  key: string;
  origin: Origin;
  site?: Site;
  target: Target;
  evidence: Set<string>;
  /** The key of the fix that it repeats, with which it stands or falls. */
  copiedFrom?: string;
}

export interface FileChange {
  file: string;
  before: string;
  after: string;
}

export function openerKey(origin: Origin): string {
  return siteKey(origin, ["opener"]);
}

/** The fixes so far. They are kept by their places in the files on disk, which nothing here writes to. */
export class Draft {
  readonly fixes = new Map<string, Fix>();
  /** The project as it would be loaded once the fixes are written. */
  project: Project;
  private readonly texts = new Map<string, string>();

  constructor(readonly original: Project) {
    this.project = original;
  }

  retarget(site: Site, found: LocalTarget, edition: Edition): void {
    const target = this.merged(site.key, site.written, found, edition);
    if (isDeepStrictEqual(target, site.written)) this.fixes.delete(site.key);
    else this.put({ key: site.key, origin: site.origin, site, target });
  }

  openBefore(origin: Origin, found: LocalTarget, edition: Edition): void {
    const key = openerKey(origin);
    this.put({ key, origin, target: this.merged(key, undefined, found, edition) });
  }

  put(fix: Omit<Fix, "evidence">): void {
    this.fixes.set(fix.key, { ...fix, evidence: this.fixes.get(fix.key)?.evidence ?? new Set() });
  }

  note(key: string, evidence: string[]): void {
    for (const each of evidence) this.fixes.get(key)?.evidence.add(each);
  }

  /** Loads the edited text. False when it is no longer a valid manual, and then `project` stays as it was. */
  async load(): Promise<boolean> {
    const overrides = Object.fromEntries(this.changes().map(({ file, after }) => [file, after]));
    const { project } = await loadProject(this.original.root, overrides);
    if (!project || project.broken.length > this.original.broken.length) return false;
    this.project = project;
    return true;
  }

  changes(): FileChange[] {
    const fixes = [...this.fixes.values()];
    return [...new Set(fixes.map(({ origin }) => origin.file))].sort().map((file) => {
      const before = this.texts.get(file) ?? readText(this.original.root, file);
      this.texts.set(file, before);
      return {
        file,
        before,
        after: editYaml(before, editsFor(fixes.filter(({ origin }) => origin.file === file))),
      };
    });
  }

  private merged(key: string, written: Target | undefined, found: LocalTarget, edition: Edition): Target {
    const current = this.fixes.get(key)?.target ?? written;
    return collapseWords(withLocale(current, found, edition, appLocales(this.original.manual)), written);
  }
}

/** An insertion moves the steps after it, so insertions come last, from the bottom up. */
function editsFor(fixes: Fix[]): Edit[] {
  const openers = fixes
    .filter(({ site }) => !site)
    .sort((a, b) => Number(b.origin.path.at(-1)) - Number(a.origin.path.at(-1)));
  return [
    ...fixes.flatMap(({ site, target }) => (site ? siteEdits(site, target) : [])),
    ...openers.map(({ origin, target }) => ({
      insert: origin.path,
      value: { action: "click", ...namingKeys(target) },
    })),
  ];
}

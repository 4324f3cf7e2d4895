import { isScalar, parseDocument, visit } from "yaml";
import type { Project } from "../../manifest/project.js";
import { error, type Problem } from "../../report/problem.js";
import { projectSecrets } from "../../secrets/store.js";
import type { ManifestFiles } from "../author/manifest-files.js";
import { classifyFile, readTextsOfKind } from "./file-kinds.js";

/** What a task lets the agent touch. */
export interface Scope {
  /** The existing chapters that it may edit. */
  ids: string[];
  mayAdd: boolean;
}

/** The agent's work on `manifest/`. */
export interface Edit {
  before: ManifestFiles;
  after: ManifestFiles;
  changed: string[];
}

/** The chapters that the gate judges. */
export function judgedIds({ before, after }: Edit, scope: Scope): string[] {
  const existing = readTextsOfKind(before, "chapter");
  const added = [...readTextsOfKind(after, "chapter").keys()].filter((id) => !existing.has(id));
  return [...scope.ids, ...(scope.mayAdd ? added : [])];
}

/** The lock is not judged here: an honest `run` in the copy rewrites it. */
export function offLimits(edit: Edit, scope: Scope): Problem[] {
  const ids = judgedIds(edit, scope);
  return edit.changed.flatMap((file) => {
    const fault = explainOffLimits(file, edit, ids);
    return fault === undefined ? [] : [error("FILE_OFF_LIMITS", `${file} ${fault}.`, { file })];
  });
}

function explainOffLimits(file: string, edit: Edit, ids: string[]): string | undefined {
  const { kind, name = "" } = classifyFile(file);
  if (kind === "lock" || kind === "editorFile") return undefined;
  if (!edit.after.has(file)) return "was deleted or renamed";
  if (kind === "settings") return "holds the settings, which only a person may edit";
  if (kind === "other") return edit.before.has(file) ? "is not a chapter, a flow or prose" : undefined;
  if (kind === "flow") {
    const other = findFlowUsers(name, edit).find((user) => !ids.includes(user));
    if (other !== undefined) return `is also used by ${other}, which is not part of this task`;
    return edit.before.has(file) && findFlowUsers(name, edit).length === 0
      ? "is not part of this task"
      : undefined;
  }
  return ids.includes(name)
    ? undefined
    : `belongs to ${name}, which is not part of this task (see --chapter)`;
}

/** The chapters, and the sign-ins, that use a flow now or did before. */
function findFlowUsers(flow: string, { before, after }: Edit): string[] {
  return [before, after].flatMap((files) => {
    const flows = readTextsOfKind(files, "flow");
    const signIns = [...readTextsOfKind(files, "settings").values()].map(
      (text) => ["a sign-in", text] as const,
    );
    return [...readTextsOfKind(files, "chapter"), ...signIns]
      .filter(([, text]) => flowsNamedIn(text, flows).has(flow))
      .map(([user]) => user);
  });
}

/** The flows that a file names, itself or through them. The file need not be valid. */
function flowsNamedIn(text: string, flows: Map<string, string>, found = new Set<string>()): Set<string> {
  visit(parseDocument(text, { schema: "failsafe", logLevel: "silent" }), {
    Pair(_index, { key, value }) {
      const name = isScalar(key) && key.value === "flow" && isScalar(value) && String(value.value);
      if (name && !found.has(name)) flowsNamedIn(flows.get(name) ?? "", flows, found.add(name));
    },
  });
  return found;
}

/** A secret's value, written where `${NAME}` belongs. A short value, or one that a manifest already had, may be an ordinary word. */
export function secretsWritten({ before, after, changed }: Edit, original: Project): Problem[] {
  const isNew = (secret: string) => ![...before.values()].some((content) => content.includes(secret));
  const secrets = projectSecrets(original)
    .list()
    .filter((secret) => secret.length >= 6 && isNew(secret));
  return changed
    .filter((file) => secrets.some((secret) => after.get(file)?.includes(secret)))
    .map((file) =>
      error("REDACTION_WEAKENED", `${file} holds a secret as plain text. Write \${NAME}.`, { file }),
    );
}

/** The changed files that the judged chapters use. Only these are judged, and copied back. */
export function wantedFiles(edit: Edit, ids: string[], named: string[]): string[] {
  return edit.changed.filter((file) => {
    const { kind, name = "" } = classifyFile(file);
    if (kind === "flow") return findFlowUsers(name, edit).length > 0;
    if (kind === "other") return named.includes(file);
    return (kind === "chapter" || kind === "prose") && ids.includes(name);
  });
}

import { chapterNamed } from "../../manifest/loading/chapters.js";
import type { ManifestFiles } from "../author/manifest-files.js";

/** What a file in `manifest/` is to the tool. `name` is a chapter's id, or a flow's name. */
export type Kind =
  | { kind: "settings" | "editorFile" | "other"; name?: undefined }
  | { kind: "chapter" | "flow" | "prose" | "lock"; name: string };

export function classifyFile(file: string): Kind {
  const match = (pattern: RegExp) => pattern.exec(file.normalize())?.[1];
  const lock = match(/^manifest\/lock\/(.+?)(\.json)?$/i);
  const chapter = match(/^manifest\/([^/]+)\.ya?ml$/i);
  const flow = match(/^manifest\/flows\/([^/]+)\.ya?ml$/i);
  const prose = match(/^manifest\/prose\/[^/]+\/([^/]+)\.(md|markdown)$/i);
  if (/\/[.#~]|~$/.test(file)) return { kind: "editorFile" };
  if (lock) return { kind: "lock", name: lock };
  if (chapter?.toLowerCase() === "manual") return { kind: "settings" };
  if (chapter) return { kind: "chapter", name: chapterNamed(chapter).id };
  if (flow) return { kind: "flow", name: flow };
  return prose ? { kind: "prose", name: prose } : { kind: "other" };
}

/** By name, the text of each file of one kind. */
export function readTextsOfKind(files: ManifestFiles, wanted: Kind["kind"]): Map<string, string> {
  const texts = new Map<string, string>();
  for (const [file, content] of files) {
    const { kind, name = "" } = classifyFile(file);
    if (kind === wanted) texts.set(name, String(content));
  }
  return texts;
}

import { existsSync } from "node:fs";
import { mkdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import type { RootContent } from "mdast";
import { toMarkdown } from "mdast-util-to-markdown";
import writeAtomically from "write-file-atomic";
import { belongsTo, type Edition, manualEditions } from "../../manifest/edition.js";
import { listFolder } from "../../manifest/folder.js";
import type { Project } from "../../manifest/project.js";
import { cleanText } from "../../manifest/yaml/text-file.js";
import { hashContent } from "../../record/hash.js";
import { stableRequest } from "../../record/stable.js";
import { readRecord } from "../../record/store.js";
import { ChapterRun } from "../../replay/chapter-run.js";
import { openRuntime } from "../../replay/runtime.js";
import { Failure, type Outcome, type Problem, warning } from "../../report/problem.js";
import { disclose } from "../../secrets/disclose.js";
import { readDisclosedExplorations } from "../../secrets/explored.js";
import type { Observations } from "./notes.js";
import { quirks } from "./quirks.js";
import { uiMap } from "./ui-map.js";

export interface Drafted {
  written: string[];
  /** Files that a person has written or edited. */
  kept: string[];
}

const VERSION = 1;
const MARK = /^<!-- manualwright draft (\d+) (\w+)\b.*\n/;

/** Drafts the notes from the Records and one look at the start page. It sends no write. */
export async function draftNotes(project: Project, signal: AbortSignal): Promise<Outcome<Drafted>> {
  const { seen, problems } = await observe(project, signal);
  const saved = await saveNotes(project, { "UI-MAP": uiMap(seen), QUIRKS: quirks(project, seen) });
  return { ...saved, problems: [...problems, ...saved.problems] };
}

/** Drafts the map of the screens from what is stored, without the app. */
export async function draftMap(project: Project): Promise<Outcome<Drafted>> {
  return saveNotes(project, { "UI-MAP": uiMap(await readStored(project)) });
}

async function saveNotes(project: Project, notes: Record<string, RootContent[]>): Promise<Outcome<Drafted>> {
  const result: Drafted = { written: [], kept: [] };
  const problems: Problem[] = [];
  await mkdir(join(project.root, "agent"), { recursive: true });
  for (const [name, children] of Object.entries(notes)) {
    const existing = listFolder(project.root, "agent", /\.md$/i).find(
      ({ stem }) => stem.toUpperCase() === name,
    );
    const file = existing?.file ?? `agent/${name}.md`;
    const reason = existing && (await reasonToKeep(join(project.root, file)));
    if (reason)
      problems.push(
        warning("DRAFT_KEPT", `${file} ${reason}, so it was kept. Remove it to get a new draft.`, { file }),
      );
    else await writeAtomically(join(project.root, file), marked(children));
    result[reason ? "kept" : "written"].push(file);
  }
  return { result, problems };
}

async function readStored(project: Project): Promise<Observations> {
  const editions = manualEditions(project.manual);
  const runs: Observations["runs"] = [];
  for (const chapter of project.chapters) {
    const edition = editions.find((each) => belongsTo(chapter, each));
    const stored = edition && (await readRecord(project, chapter, edition, { pictures: false }));
    if (stored?.status === "fresh") runs.push({ chapter, record: stored.record });
  }
  return { runs, explorations: readDisclosedExplorations(project) };
}

async function observe(
  project: Project,
  signal: AbortSignal,
): Promise<{ seen: Observations; problems: Problem[] }> {
  const [edition] = manualEditions(project.manual) as [Edition];
  const stored = await readStored(project);
  try {
    return { seen: { ...stored, start: await startPage(project, edition, signal) }, problems: [] };
  } catch (thrown) {
    if (!(thrown instanceof Failure) || stored.runs.length === 0) throw thrown;
    return {
      seen: stored,
      problems: thrown.problems.map((problem) => ({ ...problem, severity: "warning" })),
    };
  }
}

async function startPage(
  project: Project,
  edition: Edition,
  signal: AbortSignal,
): Promise<Observations["start"]> {
  const runtime = await openRuntime(project, { signal });
  try {
    const { session } = await ChapterRun.openAt(runtime, { edition, policy: "none", pictures: false });
    const screen = await session.inspect();
    const writes = disclose(session.window.network.traffic().writes.map(stableRequest), session.secrets);
    return { screen, writes };
  } finally {
    await runtime.close();
  }
}

/** The first line holds a hash of the rest, by which an untouched draft is told from a person's work. */
function marked(children: RootContent[]): string {
  const body = `\n${toMarkdown({ type: "root", children }, { bullet: "-" })}`;
  return `<!-- manualwright draft ${VERSION} ${hashContent(body)}. Once edited, this file is never overwritten. -->\n${body}`;
}

async function reasonToKeep(path: string): Promise<string | undefined> {
  const text = existsSync(path) ? cleanText(await readFile(path, "utf8")) : "";
  const [mark = "", version, hash] = MARK.exec(text) ?? [];
  if (Number(version) > VERSION) return "was drafted by a newer manualwright";
  return hash === hashContent(text.slice(mark.length)) ? undefined : "was written or edited by a person";
}

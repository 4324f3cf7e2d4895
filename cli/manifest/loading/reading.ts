import type { Problem } from "../../report/problem.js";
import type { DeclaredNames } from "../checks/known.js";
import { checkManualFile, namesIn } from "../checks/manual.js";
import { isManual, listFolder, YAML } from "../folder.js";
import type { ManualFile } from "../schema/manual.js";
import { type Checked, checkFile } from "../yaml/cursor.js";
import type { ReadText } from "../yaml/text-file.js";
import { type ChapterDraft, draftChapters, readChapters } from "./chapters.js";
import { FlowFolder } from "./flows.js";
import { type Plan, planList } from "./plan.js";
import { listProse } from "./prose.js";

/** Every manifest of a project as far as it could be read, each part with its own problems. */
export interface ParsedManifests {
  manual: Checked<ManualFile>;
  flows: FlowFolder;
  signIns: Map<string, Plan>;
  drafts: ChapterDraft[];
  /** About prose files that belong to no chapter or locale. */
  strays: Problem[];
}

export function readManifests(root: string, read: ReadText): ParsedManifests {
  const files = listFolder(root, "manifest", YAML);
  const [own, twin] = files.filter(isManual);
  const manual = checkFile<ManualFile>(read, own?.file ?? "manifest/manual.yaml", "manual");
  if (twin) manual.place.error("DUPLICATE_NAME", `There is also ${twin.file}. Keep one of the two.`);
  const chapterFiles = files.filter((file) => !isManual(file));
  const chapters = readChapters(read, chapterFiles);
  const known: DeclaredNames = { root, read, chapters: chapters.map(({ id }) => id), ...namesIn(manual) };
  checkManualFile(manual, known);
  const flows = new FlowFolder(known);
  const planSignIn = (role: string) =>
    planList(manual.value.roles?.[role]?.steps, manual.place.below("roles", role, "steps"), known, flows);
  const signIns = new Map((known.roles ?? []).map((role) => [role, planSignIn(role)]));
  const prose = listProse(known);
  return {
    manual,
    flows,
    signIns,
    drafts: draftChapters(chapters, known, flows, prose.files),
    strays: prose.problems,
  };
}

import { existsSync } from "node:fs";
import { belongsTo, type Edition } from "../manifest/edition.js";
import type { Project } from "../manifest/project.js";
import { hashValue } from "../record/hash.js";
import { rerunCommand } from "../report/next.js";
import { indexGroup, outputPath, readLedger } from "./files/ledger.js";
import { type Published, publishFiles } from "./files/publish.js";
import { toolHash } from "./incremental/changed.js";
import { filesIntact, readStamp, stampChange, stampPath } from "./incremental/stamp.js";

/** Brings an edition's index up to date with the chapters that have a page. */
export async function publishIndex(project: Project, edition: Edition, force: boolean): Promise<Published> {
  const nothing = { written: [], problems: [] };
  const hasPage = (id: string): boolean => existsSync(outputPath(project, edition.name, `${id}.md`));
  const chapters = project.chapters.filter((chapter) => belongsTo(chapter, edition) && hasPage(chapter.id));
  // A chapter that cannot be read keeps its page, and so its line in the index, which we could not write again.
  if (hasPage("index") ? project.broken.some(hasPage) : chapters.length === 0) return nothing;

  const entries = chapters.map(({ id, order, title, section, intro }) => [id, order, title, section, intro]);
  const inputs = { all: hashValue([toolHash, project.manual, entries]) };
  const path = stampPath(project, edition);
  const stamp = readStamp(project, path);
  const listed = Object.values(readLedger(project, force)).some(({ group }) => group === indexGroup(edition));
  if (listed && stamp?.inputs.all === inputs.all && filesIntact(project, stamp)) return nothing;

  const { renderIndex } = await import("../render/files.js");
  const files = renderIndex(project, edition, chapters);
  const placed = files.map((file) => ({ ...file, path: outputPath(project, file.path) }));
  return publishFiles(project, files, {
    force,
    group: indexGroup(edition),
    forcing: rerunCommand({ edition }, "--changed", "--force"),
    along: [stampChange(project, path, { inputs }, placed)],
  });
}

// Several projects may publish to one output folder, each its own editions.

import { resolve } from "node:path";
import { isProject } from "../../manifest/folder.js";
import { isInside, realPath } from "../../manifest/paths.js";
import type { Project } from "../../manifest/project.js";
import { fromRoot } from "../../record/format.js";
import { SITE_ENTRY, SITE_FOLDER } from "../../render/formats.js";
import { fail } from "../../report/problem.js";
import { type Ledger, outputPath } from "./ledger.js";

const PARENT = "..";

/** The `project` of our ledger entries: the way from the output folder to us, left out when that is its parent. */
export function ownerPath(project: Project): string | undefined {
  const path = fromRoot(realPath(outputPath(project)), realPath(project.root));
  return path === PARENT ? undefined : path;
}

/** By edition, the folder of the other project that published it. One that has moved or gone owns nothing. */
export function otherOwners(project: Project, ledger: Ledger): Map<string, string> {
  const owners = new Map<string, string>();
  const paths = new Map(Object.entries(ledger).map(([file, entry]) => [editionName(file), entry.project]));
  for (const [edition, path = PARENT] of paths) {
    const folder = resolve(realPath(outputPath(project)), path);
    if (isProject(folder) && realPath(folder) !== realPath(project.root)) owners.set(edition, folder);
  }
  return owners;
}

/** Marks an edition's entries as ours. Fails when they are another project's, unless `force` is given. */
export function claimEdition(
  project: Project,
  ledger: Ledger,
  edition: string,
  force: boolean,
  forcing: string,
): void {
  const owner = force ? undefined : otherOwners(project, ledger).get(edition);
  if (owner !== undefined) {
    const message = `The project in ${owner} has published ${edition} in the same output folder. Give this one another \`output\`, or replace that edition with --force.`;
    fail("OUTPUT_SHARED", message, { ...project.origin.at("output"), next: [forcing] });
  }
  const path = ownerPath(project);
  for (const [file, entry] of Object.entries(ledger)) if (editionName(file) === edition) entry.project = path;
}

/** The editions that must not be pruned: those of other projects, and unmarked ones in a folder outside ours. */
export function protectedEditions(project: Project, ledger: Ledger): Set<string> {
  const outside = !isInside(realPath(outputPath(project)), realPath(project.root));
  const unmarked = outside ? Object.keys(ledger).filter((file) => ledger[file]?.project === undefined) : [];
  return new Set([...otherOwners(project, ledger).keys(), ...unmarked.map(editionName)]);
}

export function editionName(file: string): string {
  const [first = "", second = ""] = file.split("/");
  return first === SITE_FOLDER && file !== SITE_ENTRY ? second : first;
}

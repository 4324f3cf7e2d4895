import { constants, existsSync, statSync } from "node:fs";
import { chmod, copyFile, mkdir, readdir, readFile, stat, symlink, writeFile } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { quote } from "shell-quote";
import { convertPathToPattern, glob } from "tinyglobby";
import { packageFile } from "../../manifest/package-file.js";
import { isInside, realPath } from "../../manifest/paths.js";
import type { Project } from "../../manifest/project.js";
import { editYaml } from "../../manifest/yaml/edit.js";
import { readText } from "../../manifest/yaml/text-file.js";
import { outputPath } from "../../output/files/ledger.js";
import { fromRoot } from "../../record/format.js";
import { command } from "../../report/next.js";
import { fail } from "../../report/problem.js";
import type { ManifestFiles } from "./manifest-files.js";

const MAX_FILES = 50_000;
const COPY_OUTPUT = ".manualwright/output";
/** Installed packages and build caches are linked, since a copy could take minutes. */
const LINKED = ["node_modules", ".venv", "venv", "target"];

/** The agent's own copy of the project. */
export interface WorkingCopy {
  root: string;
  /** A folder that holds the `manualwright` command, for the agent's PATH. */
  bin: string;
  /** The files outside `manifest/` that the agent has added or changed. */
  changesOutsideManifest(): Promise<string[]>;
  /** The project with the copy's `output`. */
  project: Project;
  /** The copy's manual.yaml, when we had to change it. */
  settings?: Buffer;
}

export async function makeWorkingCopy(project: Project, folder: string): Promise<WorkingCopy> {
  const root = join(folder, "copy", basename(project.root));
  const output = fromRoot(project.root, outputPath(project));
  const skipped = [`**/{.git,${LINKED}}`, ...(output === "" ? [] : [convertPathToPattern(output)])];
  // The agent gets only those variables of .env that it may use.
  const files = await glob("**", { cwd: project.root, dot: true, ignore: skipped });
  await copyProject(
    project.root,
    root,
    files.filter((file) => file !== ".env"),
  );
  const settings = await redirectOutput(project, root);
  const stamps = () => readModifiedTimes(root, [...skipped, "manifest", ".manualwright"]);
  const atFirst = await stamps();
  const changesOutsideManifest = async () =>
    [...(await stamps())].filter(([file, time]) => atFirst.get(file) !== time).map(([file]) => file);
  const manual = settings ? { ...project.manual, output: COPY_OUTPUT } : project.manual;
  return {
    root,
    bin: await writeCommand(join(folder, "bin")),
    changesOutsideManifest,
    project: { ...project, manual },
    settings,
  };
}

/** An `output` that is absolute, or leads out of the copy, would let the agent's `run` publish for real. */
async function redirectOutput(project: Project, root: string): Promise<Buffer | undefined> {
  const output = outputPath({ ...project, root });
  if (isInside(realPath(output), realPath(root))) return undefined;
  const file = join(root, project.origin.file);
  await writeFile(
    file,
    editYaml(readText(root, project.origin.file), [{ set: ["output"], value: COPY_OUTPUT }]),
  );
  return readFile(file);
}

async function copyProject(from: string, to: string, files: string[]): Promise<void> {
  if (files.length > MAX_FILES) {
    const message = `The project has ${files.length} files, and at most ${MAX_FILES} are copied for an agent. Give the manual a folder of its own.`;
    fail("PROJECT_TOO_LARGE", message, { next: [command("author", "--help")] });
  }
  for (const file of files)
    await copyFile(join(from, file), await placeFor(to, file), constants.COPYFILE_FICLONE);
  for (const folder of new Set([".", ...files.map((file) => dirname(file))])) {
    const installed = LINKED.map((name) => join(folder, name)).filter((path) => existsSync(join(from, path)));
    for (const path of installed) await symlink(join(from, path), join(to, path), "junction");
  }
}

async function readModifiedTimes(root: string, ignore: string[]): Promise<Map<string, number>> {
  const files = await glob("**", { cwd: root, dot: true, ignore, followSymbolicLinks: false });
  return new Map(files.sort().map((file) => [file, statSync(join(root, file)).mtimeMs]));
}

async function writeCommand(bin: string): Promise<string> {
  const program = [process.execPath, packageFile("dist/main.js")];
  const script = await placeFor(bin, "manualwright");
  await writeFile(script, `#!/bin/sh\nexec ${quote(program)} "$@"\n`);
  await chmod(script, 0o755);
  await writeFile(`${script}.cmd`, `@"${program.join('" "')}" %*\r\n`);
  return bin;
}

/** The project as it would be with `files` for its manifests. All else is the original's, whatever the agent did to it. */
export async function writeJudgedCopy(project: Project, files: ManifestFiles, root: string): Promise<void> {
  for (const [file, content] of files) await writeFile(await placeFor(root, file), content);
  for (const name of await readdir(project.root)) {
    const [from, to] = [join(project.root, name), join(root, name)];
    const stats = name === "manifest" ? undefined : await stat(from).catch(() => undefined);
    if (stats?.isDirectory()) await symlink(from, to, "junction");
    else if (stats?.isFile()) await copyFile(from, to, constants.COPYFILE_FICLONE);
  }
}

async function placeFor(root: string, file: string): Promise<string> {
  const path = resolve(root, file);
  await mkdir(dirname(path), { recursive: true });
  return path;
}

import { existsSync } from "node:fs";
import { mkdir, mkdtemp, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { execa } from "execa";

const apps = fileURLToPath(new URL(".apps", import.meta.url));

/** Installs an app from npm, once, away from our own dependencies, and gives the folder of its package. */
export async function install(name, version) {
  return join(await installPackages(`${name}-${version}`, { [name]: version }), name);
}

/** Installs packages together, once for each `name`, and gives their node_modules. */
export async function installPackages(name, dependencies) {
  const folder = join(apps, name);
  if (!existsSync(folder)) {
    console.log(`Installing ${name} into ${folder}`);
    await mkdir(apps, { recursive: true });
    // The folder gets its name last, so an interrupted install is never taken for a whole one.
    const partial = await mkdtemp(`${folder}.partial-`);
    try {
      await writeFile(join(partial, "package.json"), JSON.stringify({ dependencies }));
      await execa("npm", ["install", "--prefix", partial, "--ignore-scripts", "--no-audit", "--no-fund"]);
      await rename(partial, folder);
    } catch (error) {
      if (!existsSync(folder)) throw error;
    } finally {
      await rm(partial, { recursive: true, force: true });
    }
  }
  return join(folder, "node_modules");
}

import { once } from "node:events";
import { cp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:net";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { execa } from "execa";
import { parseDocument } from "yaml";
import { compare, here, lockedRun, scratch, script } from "./harness.mjs";

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** A copy of an example's manual with only these chapters, for its app on `port`. */
export async function copyManual(name, chapters, port) {
  const cwd = join(scratch, `${name}-${port}`);
  const folder = join(cwd, "manifest");
  await cp(here(`../examples/${name}/manifest`), folder, { recursive: true });
  for (const file of await readdir(folder)) {
    const id = /^\d+-(.+)\.yaml$/.exec(file)?.[1];
    if (!id) continue;
    if (chapters.includes(id)) {
      // A link to a chapter that was left out would not validate.
      const text = await readFile(join(folder, file), "utf8");
      await writeFile(join(folder, file), text.replace(/\[([^\]]+)\]\(chapter:[^)]+\)/g, "$1"));
    } else await Promise.all([rm(join(folder, file)), rm(join(folder, "lock", `${id}.json`))]);
  }
  const manual = await editManual(cwd, (settings) => {
    settings.setIn(["app", "url"], settings.getIn(["app", "url"]).replace(/\$\{.*\}/, port));
    settings.setIn(["app", "reset"], `node "${here(`../examples/${name}/seed.mjs`)}" --port ${port}`);
    settings.deleteIn(["app", "start"]);
  });
  return { cwd, url: manual.getIn(["app", "url"]) };
}

export async function editManual(cwd, edit) {
  const path = join(cwd, "manifest/manual.yaml");
  const manual = parseDocument(await readFile(path, "utf8"));
  edit(manual);
  await writeFile(path, String(manual));
  return manual;
}

/** Calls `work` with the folder of a manual of these chapters, and the address of its app, which is running. */
export async function withExample(name, chapters, work) {
  const port = await freePort();
  const app = execa(process.execPath, [here(`../examples/${name}/serve.mjs`), "--port", port], {
    reject: false,
  });
  try {
    for await (const line of createInterface(app.stdout))
      if (line.includes(" is at http")) return await work(await copyManual(name, chapters, port));
    throw new Error(`${name} did not start:\n${(await app).stderr}`);
  } finally {
    app.kill();
  }
}

/** `run` of these chapters, to the script of the same name in scripts/. */
export function compareOnExample(name, chapters, pictures) {
  return withExample(name, chapters, async ({ cwd, url }) => {
    const theirs = await script(name, pictures, url);
    await compare(`run / plain Playwright, ${name}`, 1.1, await lockedRun(cwd, pictures), theirs);
  });
}

import { existsSync } from "node:fs";
import { basename, delimiter, dirname, join, relative, resolve } from "node:path";
import { shellWord } from "./next.js";
import { calledByScript, ourScripts, packageManager } from "./npm-script.js";
import type { Problem } from "./problem.js";

/** `given` is `--project`; `found` is the project that the working directory lies in. */
interface Where {
  given?: string;
  found?: string;
}

/** Rewrites each `next` to the form that the user called us by, so that it runs where they stand. */
export function forCaller(problems: Problem[], where: Where): Problem[] {
  return problems.map(({ candidates, ...problem }) => ({
    ...problem,
    ...(candidates && {
      candidates: candidates.map((each) => ({
        ...each,
        accept: each.accept && asCalled(each.accept, where),
      })),
    }),
    next: problem.next.map((line) => asCalled(line, where)),
  }));
}

export function asCalled(line: string, { given, found }: Where): string {
  const [, name, rest = ""] = /^manualwright (\S+)(.*)$/s.exec(line) ?? [];
  if (name === undefined) return line;
  const project = (folder?: string) =>
    folder === undefined || / --project[ =]/.test(rest) ? "" : ` --project ${shellWord(folder)}`;
  const scripted = calledByScript();
  const viaScript = scripted ? scriptFor(name, rest + project(given)) : undefined;
  if (viaScript) return viaScript;
  // A script runs in the package's folder, which need not be where the user's shell is.
  const shell = (scripted && process.env.INIT_CWD) || process.cwd();
  const folder = shell === process.cwd() ? given : given === undefined ? found : resolve(given);
  return `${program(shell, scripted || process.env.npm_command === "exec")} ${name}${rest}${project(folder)}`;
}

function scriptFor(name: string, rest: string): string | undefined {
  const scripts = ourScripts();
  const own = scripts.find(({ passes }) => passes.length === 1 && passes[0] === name);
  const script = own ?? scripts.find(({ passes }) => passes.length === 0);
  if (!script) return undefined;
  const words = own ? rest : ` ${name}${rest}`;
  const manager = packageManager();
  return `${manager} run ${shellWord(script.name)}${manager === "npm" && words ? " --" : ""}${words}`;
}

function program(shell: string, underNpm: boolean): string {
  const entry = process.argv[1] ?? "";
  const folder = dirname(entry);
  if (basename(entry) === "manualwright") {
    const installedHere = basename(folder) === ".bin" && isInside(shell, join(folder, "../.."));
    if (installedHere && underNpm) return "npx manualwright";
    // npm adds `.bin` folders to the PATH of what it starts, but the user's shell does not have them.
    if (firstOnPath() === entry && !(underNpm && basename(folder) === ".bin")) return "manualwright";
  }
  return `node ${shellWord(isInside(entry, shell) ? relative(shell, entry) : entry)}`;
}

function firstOnPath(): string | undefined {
  return (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => resolve(folder, "manualwright"))
    .find((file) => existsSync(file));
}

function isInside(path: string, folder: string): boolean {
  return !relative(folder, path).startsWith("..");
}

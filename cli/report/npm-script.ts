import { existsSync, readFileSync, realpathSync } from "node:fs";
import { resolve } from "node:path";
import { parse } from "shell-quote";

let scripted: boolean | undefined;

/**
 * Whether npm, pnpm or yarn started us from a script. Their variables alone do not say so: every
 * descendant of `npm test` inherits them.
 */
export function calledByScript(): boolean {
  scripted ??= scriptNamesUs();
  return scripted;
}

function scriptNamesUs(): boolean {
  const { npm_lifecycle_script: script, npm_command: npmCommand } = process.env;
  // The programs that we start may call us in turn, and would otherwise seem to be called by this script.
  delete process.env.npm_lifecycle_script;
  return script !== undefined && npmCommand !== "exec" && parse(script).some(namesUs);
}

export function packageManager(): string {
  return /^(pnpm|yarn|bun)\//.exec(process.env.npm_config_user_agent ?? "")?.[1] ?? "npm";
}

/** The package's scripts that do nothing but call us, each with the words that it passes. */
export function ourScripts(): { name: string; passes: string[] }[] {
  const file = process.env.npm_package_json ?? "package.json";
  if (!existsSync(file)) return [];
  const { scripts = {} }: { scripts?: Record<string, string> } = JSON.parse(
    readFileSync(file, "utf8").trim(),
  );
  return Object.entries(scripts).flatMap(([name, script]) => {
    const words = parse(script);
    if (!words.every((word) => typeof word === "string")) return [];
    const [program, ...passes] = words[0] === "node" || words[0] === "npx" ? words.slice(1) : words;
    return namesUs(program) ? [{ name, passes }] : [];
  });
}

function namesUs(word: unknown): boolean {
  if (typeof word !== "string") return false;
  if (word === "manualwright") return true;
  return existsSync(word) && realpathSync(resolve(word)) === realpathSync(process.argv[1] ?? ".");
}

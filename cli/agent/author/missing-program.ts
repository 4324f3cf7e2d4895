import { findProgram } from "../../driver/app/index.js";

const CMD_BUILT_INS = /^(call|cd|chdir|copy|del|dir|echo|exit|for|if|md|mkdir|move|pushd|set|start|type)$/i;

/** Whether a command line ended as it did because its program does not exist. */
export function isMissingProgram(
  line: string,
  ending: string,
  where: { env: NodeJS.ProcessEnv; cwd: string; platform: NodeJS.Platform },
): boolean {
  if (where.platform !== "win32") return / code (126|127)$/.test(ending);
  // `cmd /c` ends with 1, as a failing program does, and its message is in the system's language.
  const [, quoted, bare] = /^\s*(?:"([^"%]+)"|([^\s"%(&|<>]+)(?:\s|$))/.exec(line) ?? [];
  const program = quoted ?? bare;
  if (!/ code (1|9009)$/.test(ending) || program === undefined || CMD_BUILT_INS.test(program)) return false;
  return findProgram(program, where) === undefined;
}

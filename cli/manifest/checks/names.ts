import { limits } from "../limits.js";
import type { YamlCursor } from "../yaml/cursor.js";

/** Names become file names, so each must be one on every system that a team may use. */
export function checkName(noun: string, name: string, place: YamlCursor): void {
  const reason = findNameFault(name);
  if (reason) place.error("INVALID_NAME", `The ${noun} ${JSON.stringify(name)} ${reason}. Choose another.`);
}

export function findNameFault(name: string): string | undefined {
  if (name.trim() === "") return "is empty";
  if (/[/\\]/.test(name) || name === "..") return "is a path that would leave its folder";
  if (/^(con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³]) *(\.|$)/i.test(name)) return "is reserved on Windows";
  if (/[<>:"|?*\p{Cc}]/u.test(name))
    return 'holds one of < > : " | ? * or a control character, which Windows forbids';
  if (/^[-. ]|[. ]$/.test(name)) return "starts with a dash, or starts or ends with a dot or a space";
  if (Buffer.byteLength(name) > limits.nameBytes)
    return `is longer than the limit of ${limits.nameBytes} bytes`;
  return undefined;
}

/** Names that must differ even on a file system that ignores letter case. */
export class UniqueNames {
  private readonly taken = new Map<string, { name: string; place: YamlCursor }>();

  constructor(private readonly noun: string) {}

  /** Says whether the name was free. */
  claim(name: string, place: YamlCursor): boolean {
    const key = name.normalize().toLowerCase();
    const first = this.taken.get(key);
    if (!first) this.taken.set(key, { name, place });
    else {
      const clash =
        first.name === name ? "is already used" : `differs only by letter case from "${first.name}"`;
      const { file, line } = first.place.at();
      place.error("DUPLICATE_NAME", `The ${this.noun} "${name}" ${clash} in ${file}:${line}.`);
    }
    return !first;
  }
}

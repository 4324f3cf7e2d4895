import { quote } from "shell-quote";

/** The chapter and edition that a command is limited to. A `Job` is one. */
interface CommandScope {
  chapter?: { id: string };
  edition?: { locale: string; variant?: string; fallback: string };
}

/**
 * A command for a problem's `next`, with each argument quoted for the shell. The report rewrites its
 * first word to the form that the user called us by, and adds `--project` when that is needed.
 */
export function command(...words: (string | number)[]): string {
  return ["manualwright", ...words.map((word) => shellWord(String(word)))].join(" ");
}

export function editionFlags(edition: { name?: string; locale?: string; variant?: string } = {}): string[] {
  // While it is replayed, an edition has the app's locale, and only its name has the manual's.
  const { name, variant } = edition;
  const locale = name?.split(".")[0] ?? edition.locale;
  return [...(locale ? ["--locale", locale] : []), ...(variant ? ["--variant", variant] : [])];
}

/** The `run` command for this chapter and edition alone. */
export function rerunCommand({ chapter, edition }: CommandScope, ...flags: string[]): string {
  return command("run", ...(chapter ? ["--chapter", chapter.id] : []), ...editionFlags(edition), ...flags);
}

/** The `probe` command that shows the screen after `step`, or without a chapter the app's first screen. */
export function probeCommand({ chapter, edition }: CommandScope, step = 0, ...flags: string[]): string {
  // `probe` takes the manual's first locale by default.
  const locale = edition?.locale === edition?.fallback ? undefined : edition?.locale;
  const position = chapter ? ["--chapter", chapter.id, "--step", step] : [];
  return command("probe", ...position, ...editionFlags({ ...edition, locale }), ...flags);
}

export function shellWord(word: string, platform = process.platform): string {
  if (platform === "win32") return windowsWord(word);
  return /^[\w@:=,./+-]+$/.test(word) ? word : quote([word]);
}

/**
 * Double quotes are the only kind that both cmd.exe and PowerShell read. PowerShell also gives a meaning to a
 * bare `,` or `@`, and inside the quotes to `$`, the backtick and typographic quotes.
 */
function windowsWord(word: string): string {
  if (/^[\w:./\\+-]+$/.test(word)) return word;
  const escaped = word
    .replace(/[$`“”„]/g, "`$&")
    .replace(/(\\+)("|$)/g, "$1$1$2")
    .replaceAll('"', '""');
  return `"${escaped}"`;
}

import { InvalidArgumentError, Option } from "commander";

export function positiveInteger(text: string): number {
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Give a whole number from 1.");
}

export function stepNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError("A step is a whole number; 0 is the start page.");
  return Number(text);
}

/** Flags that mean the same in several commands. An Option belongs to one command, so each is made anew. */
export const flags = {
  chapter: (verb: string): Option =>
    new Option("--chapter <id>", `a chapter to ${verb}; may be repeated`).argParser(
      (id, earlier: string[] = []) => [...earlier, id],
    ),
  mode: (): Option =>
    new Option("--mode <mode>", "how to reach the app, in place of app.mode").choices([
      "web",
      "electron",
      "cdp",
    ]),
  locale: (): Option => new Option("--locale <locale>", "only this locale"),
  variant: (): Option =>
    new Option("--variant <name>", "only this variant; `default` is the manual without one"),
  workers: (): Option =>
    new Option("--workers <n>", "how many chapters that only read may run side by side").argParser(
      positiveInteger,
    ),
  strict: (): Option => new Option("--strict", "fail on warnings too"),
};

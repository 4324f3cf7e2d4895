import { openProject } from "../manifest/load.js";
import { command } from "../report/next.js";
import { Failure, fail } from "../report/problem.js";
import { plural } from "../report/text.js";
import { type Exported, exportStrings } from "../translation/export.js";
import { type Imported, importStrings } from "../translation/import.js";
import { localeNamed, onlyLocale } from "../translation/locale.js";
import type { Command } from "./command.js";

interface Options {
  export?: string | true;
  import?: string;
  locale?: string;
  force?: boolean;
}

export default {
  async execute(options, context) {
    if (options.export === undefined && options.import === undefined) {
      fail("USAGE", "Give --export or --import.", { next: [command("strings", "--help")] });
    }
    const { project, problems } = await openProject(context);
    const [first, ...others] = problems.filter(({ severity }) => severity === "error");
    if (first) throw new Failure(first, ...others);
    if (options.import !== undefined) return importStrings(project, context.cwd, options.import, options);
    const locale = options.locale === undefined ? onlyLocale(project) : localeNamed(project, options.locale);
    const file = options.export === true ? undefined : options.export;
    return {
      result: await exportStrings(project, locale, { cwd: context.cwd, file, force: options.force }),
      problems: [],
    };
  },
  describe(result) {
    if ("imported" in result) {
      return [
        ...result.written.map((file) => `Wrote ${file}`),
        `Imported ${plural(result.imported, "change")} for ${result.locale}.`,
      ];
    }
    const { text, strings, untranslated, locale, file } = result;
    return [
      text?.trimEnd() ??
        `Wrote ${plural(strings, "string")} for ${locale} to ${file}; ${untranslated} untranslated.`,
    ];
  },
} satisfies Command<Options, Exported | Imported>;

import { realpathSync } from "node:fs";
import { resolve } from "node:path";
import { fromRoot } from "../../record/format.js";
import type { Problem } from "../../report/problem.js";
import { printable } from "../../report/text.js";

function escaped(text: string, special: RegExp): string {
  return text.replace(special, encodeURIComponent);
}

/** Workflow commands that GitHub Actions shows at the YAML line. It wants paths from the repository's root, and shows the first 10 errors. */
export function toAnnotations(problems: Problem[], root: string, repository: string): string[] {
  return problems
    .filter(({ folded }) => !folded)
    .map(({ severity, code, message, file, line, column }) => {
      const path = file && fromRoot(realpathSync(repository), resolve(realpathSync(root), file));
      const properties = Object.entries({ file: path, line, col: column, title: code })
        .filter(([, value]) => value !== undefined)
        .map(([name, value]) => `${name}=${escaped(String(value), /[%\r\n:,]/g)}`);
      return `::${severity} ${properties.join(",")}::${escaped(printable(message), /[%\r\n]/g)}`;
    });
}

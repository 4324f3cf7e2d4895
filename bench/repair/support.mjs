import { fileURLToPath } from "node:url";
import { runnerImport } from "vite";

/** A module of tests/support, which is TypeScript. */
export async function support(name) {
  return (await runnerImport(fileURLToPath(new URL(`../../tests/support/${name}.ts`, import.meta.url))))
    .module;
}

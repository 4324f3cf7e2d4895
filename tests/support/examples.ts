import { cp } from "node:fs/promises";
import { join } from "node:path";
import { configure, startServer } from "./demo.js";
import { project, repository } from "./project.js";

/**
 * A throwaway copy of the manual of an app in examples/, as `project` gives it, with its own app running
 * at `url`. The first call installs the app from npm. `settings` go into manual.yaml, as for `demo`.
 */
export async function example(name, { version = undefined, settings = {} } = {}) {
  const folder = join(repository, "examples", name);
  const copy = await project();
  await cp(join(folder, "manifest"), copy.path("manifest"), { recursive: true });
  const chosen = version ? ["--version", version] : [];
  const { url, port, stop } = await startServer(folder, ["serve.mjs", "--port", "0", ...chosen], {});
  const script = (file, ...args) => ["node", `"${join(folder, file)}"`, "--port", port, ...args].join(" ");
  await configure(copy, {
    "app.url": url,
    "app.start": script("serve.mjs", ...chosen),
    "app.reset": script("seed.mjs"),
    ...settings,
  });
  const remove = () => stop().then(copy.remove);
  return { ...copy, url, stop, remove, [Symbol.asyncDispose]: remove };
}

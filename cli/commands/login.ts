import { once } from "node:events";
import { saveSignIn, signInByHand } from "../driver/sign-in/index.js";
import { createEdition, manualLocales } from "../manifest/edition.js";
import { openProject } from "../manifest/load.js";
import { requireAmong } from "../manifest/select.js";
import { openRuntime } from "../replay/runtime.js";
import { command } from "../report/next.js";
import { type Problem, warning } from "../report/problem.js";
import type { Command } from "./command.js";

const login: Command<{ role: string; locale?: string }, { role: string; file: string }> = {
  async execute({ role, locale }, context) {
    const { signal } = context;
    const { project } = await openProject(context);
    const { manual } = project;
    const locales = manualLocales(manual);
    requireAmong("role", role, Object.keys(manual.roles ?? {}));
    if (locale !== undefined) requireAmong("locale", locale, locales);
    const edition = createEdition(manual, locale ?? locales[0] ?? "en");
    const ask = (): Promise<unknown> => {
      const then = manual.roles?.[role]?.verify
        ? "It is saved as soon as `verify` appears."
        : "Then press Enter here, or close the window.";
      context.progress(`Sign in as ${role} in the window. ${then}`);
      return once(process.stdin, "data").catch(() => {});
    };
    const runtime = await openRuntime(project, { headed: true, signal });
    try {
      const signIn = await signInByHand(runtime.host, { project, edition, role, signal, ask });
      const { file, withheld } = await saveSignIn(project, signIn);
      const problems =
        withheld.length > 0 ? [{ ...partlySaved(withheld, role), ...project.origin.at("roles", role) }] : [];
      return { result: { role, file }, problems };
    } finally {
      await runtime.close();
    }
  },
  describe: ({ role, file }) => [`Signed in as ${role}. The sign-in is in ${file}: keep it private.`],
};

function partlySaved(names: string[], role: string): Problem {
  const message = `The app keeps a password or another secret in ${names.join(", ")}, which was not saved. If the sign-in does not hold without it, give the role \`steps\`.`;
  return warning("SIGN_IN_PARTLY_SAVED", message, { next: [command("probe", "--role", role)] });
}

export default login;

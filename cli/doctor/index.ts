import { readFileSync } from "node:fs";
import { isAppUp, startApp } from "../driver/app/index.js";
import { findBrowser } from "../driver/browser/index.js";
import { openHost } from "../driver/index.js";
import { manualLocales } from "../manifest/edition.js";
import { findProject, projectAbove, type Where } from "../manifest/folder.js";
import { loadProject, projectForUrl } from "../manifest/load.js";
import { packageFile } from "../manifest/package-file.js";
import type { Project } from "../manifest/project.js";
import { exitCodeFor } from "../report/document.js";
import { command } from "../report/next.js";
import { error, hasErrors, type Outcome, type Problem, warning } from "../report/problem.js";
import { plural } from "../report/text.js";
import { disclose } from "../secrets/disclose.js";
import { projectSecrets } from "../secrets/store.js";
import { type DoctorCheck, failed, finding, skipped } from "./finding.js";
import { examineFonts } from "./fonts.js";

export interface Diagnosis {
  /** Node, the browser, fonts and the app. Editing a chapter does not help when this is `broken`. */
  machine: "ok" | "broken";
  manifests: "ok" | "broken" | "absent";
  checks: Omit<DoctorCheck, "problems">[];
}

export async function diagnose(where: Where, signal: AbortSignal): Promise<Outcome<Diagnosis>> {
  const root = where.project === undefined ? projectAbove(where.cwd) : findProject(where);

  const loaded = root === undefined ? undefined : await loadProject(root);
  const project = loaded?.project;
  const findings = [
    examineNode(),
    ...(await examineBrowser(project, signal)),
    loaded ? examineManifests(project, loaded.problems) : skipped("manifests", "no project here"),
    project ? await examineApp(project, signal) : skipped("app", "needs a valid manual.yaml"),
  ];
  signal.throwIfAborted();
  const problems = findings.flatMap((each) => each.problems);
  const result: Diagnosis = {
    machine: exitCodeFor(problems) === 3 ? "broken" : "ok",
    manifests: !loaded ? "absent" : hasErrors(loaded.problems) ? "broken" : "ok",
    checks: findings.map(({ name, status, detail }) => ({ name, status, detail })),
  };
  return { result, problems };
}

function examineNode(): DoctorCheck {
  const oldest = JSON.parse(readFileSync(packageFile("package.json"), "utf8")).engines.node.replace(">=", "");
  const { node } = process.versions;
  const tooOld = node.localeCompare(oldest, "en", { numeric: true }) < 0;
  const message = `Node ${node} is too old. Install ${oldest} or later from https://nodejs.org.`;
  return finding("node", node, tooOld ? [error("NODE_TOO_OLD", message)] : []);
}

async function examineBrowser(project: Project | undefined, signal: AbortSignal): Promise<DoctorCheck[]> {
  let host: Awaited<ReturnType<typeof openHost>>;
  try {
    host = await openHost(project ?? projectForUrl("localhost", "."), { mode: "web", signal });
  } catch (thrown) {
    return [failed("browser", "none that starts", thrown), skipped("fonts", "needs a browser")];
  }
  try {
    const path = process.env.MANUALWRIGHT_BROWSER_SERVER
      ? "on a Playwright server"
      : (await findBrowser({}))?.path;
    const fonts = await examineFonts(host.browser, project && manualLocales(project.manual));
    return [finding("browser", `${host.version}, ${path}`), fonts];
  } finally {
    await host.close();
  }
}

/** A broken chapter is for `validate` to explain. A broken manual.yaml keeps us from the app, so it fails here too. */
function examineManifests(project: Project | undefined, problems: Problem[]): DoctorCheck {
  const errors = problems.filter(({ severity }) => severity === "error");
  if (!project) return finding("manifests", plural(errors.length, "error"), errors);
  if (errors.length === 0) return finding("manifests", plural(project.chapters.length, "chapter"));
  const files = [...new Set(errors.map(({ file }) => file))].join(", ");
  const problem = warning("MANIFEST_BROKEN", `There are errors in ${files}.`, {
    next: [command("validate")],
  });
  return finding("manifests", plural(errors.length, "error"), [problem]);
}

async function examineApp(project: Project, signal: AbortSignal): Promise<DoctorCheck> {
  const { mode = "web", url, endpoint, executable = "Electron", start } = project.manual.app;
  const name = disclose(url ?? endpoint ?? executable, projectSecrets(project));
  try {
    const running = await isAppUp(project);
    const app = await startApp(project, { signal });
    try {
      if (mode !== "web") await (await openHost(project, { signal })).close();
    } finally {
      await app.stop();
    }
    return finding("app", running ? `${name} answers` : `${name} answers after \`${start}\``);
  } catch (thrown) {
    return failed("app", `${name} does not answer`, thrown);
  }
}

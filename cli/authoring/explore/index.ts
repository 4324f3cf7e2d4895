import { createEdition, manualLocales } from "../../manifest/edition.js";
import type { Where } from "../../manifest/folder.js";
import type { Mode } from "../../manifest/schema/manual.js";
import { requireAmong } from "../../manifest/select.js";
import { saveExploration } from "../../record/explored.js";
import { ChapterRun } from "../../replay/chapter-run.js";
import { learnSecrets, READ_ONLY } from "../../replay/learn-secrets.js";
import { openRuntime, type Runtime } from "../../replay/runtime.js";
import type { Outcome } from "../../report/problem.js";
import { printable } from "../../report/text.js";
import { disclose } from "../../secrets/disclose.js";
import { EXPLORED_SCREEN, PROBLEM } from "../../secrets/shapes.js";
import { projectSecrets } from "../../secrets/store.js";
import { projectFor } from "../probe.js";
import { draftChapters } from "./chapters.js";
import {
  type Exploration,
  inReadingOrder,
  listSkipped,
  listStopped,
  toExploredScreen,
  warnOfLimits,
  warnOfSignIn,
} from "./findings.js";
import { Titles } from "./titles.js";
import type { Expedition, Progress } from "./visit.js";
import { walkApp } from "./walk.js";

export { describeExploration } from "./summary.js";
export type { Exploration };

export interface ExploreOptions {
  role?: string;
  write?: boolean;
  /** In place of `app.url`. What is found there is not stored. */
  url?: string;
  /** In seconds. */
  maxTime?: number;
  maxScreens?: number;
  maxDepth?: number;
  mode?: Mode;
  headed?: boolean;
}

interface Caller extends Where {
  signal: AbortSignal;
  progress: Progress;
}

export async function exploreApp(caller: Caller, options: ExploreOptions): Promise<Outcome<Exploration>> {
  const project = await projectFor(caller, options);
  const { mode, headed } = options;
  const runtime = await openRuntime(project, { mode, headed, signal: caller.signal });
  try {
    return await exploreIn(runtime, options, caller.progress);
  } finally {
    await runtime.close();
  }
}

export async function exploreIn(
  runtime: Runtime,
  options: ExploreOptions,
  progress: Progress,
): Promise<Outcome<Exploration>> {
  const { project } = runtime;
  const { role, write, maxTime = 75, maxScreens = 100, maxDepth = 5 } = options;
  if (role !== undefined) requireAmong("role", role, Object.keys(project.manual.roles ?? {}));
  const edition = createEdition(project.manual, manualLocales(project.manual)[0] ?? "en");
  const expedition: Expedition = {
    runtime,
    edition,
    role,
    secrets: projectSecrets(project),
    dropped: [],
    silentChannels: new Map(),
  };
  const { secrets } = expedition;
  await learnSecrets(runtime, edition, { awaited: [], trustDigests: true }, (job) =>
    ChapterRun.replay(runtime, { ...job, ...READ_ONLY, readOnly: true }),
  );
  const limits = { time: maxTime, screens: maxScreens, depth: maxDepth };
  const walk = await walkApp(expedition, limits, (screens, waiting) => {
    const names = new Titles(screens, edition.locale);
    const count = { done: screens.length, total: Math.min(screens.length + waiting, maxScreens) };
    for (const screen of screens.slice(-1))
      progress(printable(`Found the ${screen.kind} ${disclose(names.title(screen), secrets)}`), count);
  });
  const titles = new Titles(walk.screens, edition.locale);
  const found = inReadingOrder(walk.screens, titles);
  const { chapters, written, problems } = await draftChapters(expedition, found, { write, progress });

  const explored = found.map((screen) => ({
    ...toExploredScreen(screen, titles),
    chapter: chapters.get(screen),
  }));
  const screens = disclose(explored, secrets, EXPLORED_SCREEN);
  if (options.url === undefined)
    await saveExploration(project.root, { role, locale: edition.locale, screens });
  const skipped = disclose(listSkipped(walk.leftOut, titles), secrets, { reason: "ours" });
  const stopped = disclose(listStopped(expedition.dropped), secrets);
  const again = [
    "explore",
    ...(role ? ["--role", role] : []),
    ...(options.url ? ["--url", options.url] : []),
    ...(write ? ["--write"] : []),
  ];
  const warnings = [
    ...problems,
    ...warnOfLimits(skipped, limits, again),
    ...warnOfSignIn(project, walk.screens[0], role),
  ];
  return {
    result: {
      role,
      screens: screens.map(({ controls, ...screen }) => screen),
      skipped,
      stopped,
      limits,
      written,
    },
    problems: disclose(warnings, secrets, PROBLEM),
  };
}

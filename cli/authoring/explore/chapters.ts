import { appEdition, createEdition, manualLocales } from "../../manifest/edition.js";
import { groupBy } from "../../report/group-by.js";
import { command } from "../../report/next.js";
import { Failure, type Problem, warning } from "../../report/problem.js";
import { Drafts, type Translations } from "./drafts.js";
import { translateScreens } from "./locales.js";
import { type FoundScreen, lineage } from "./screen.js";
import { toSteps } from "./steps.js";
import { Titles } from "./titles.js";
import { countWorkers, type Expedition, type Progress } from "./visit.js";

export interface Drafted {
  /** The ids of the screens' chapters, new and old. */
  chapters: Map<FoundScreen, string>;
  written: string[];
  problems: Problem[];
}

async function translateAll(
  expedition: Expedition,
  screens: FoundScreen[],
  progress: Progress,
): Promise<Translations> {
  const { runtime } = expedition;
  const { manual } = runtime.project;
  const editions = manualLocales(manual).map((locale) => createEdition(manual, locale));
  const translations: Translations = new Map();
  for (const [edition] of groupBy(editions, (each) => appEdition(each).locale).slice(1)) {
    const total = screens.length;
    let done = 0;
    const onScreen = (): void =>
      progress(`Read screen ${++done} of ${total} in ${edition.locale}`, { done, total });
    const shown = await translateScreens(
      { ...expedition, edition },
      screens,
      countWorkers(runtime),
      onScreen,
    );
    translations.set(appEdition(edition).locale, shown);
  }
  return translations;
}

function notDrafted({ role }: Expedition, screen: FoundScreen, title: string, why: string): Problem {
  const after = screen.moves.flatMap(toSteps).flatMap((step) => ["--after", JSON.stringify(step)]);
  const next = [command("probe", ...(role === undefined ? [] : ["--role", role]), ...after, "--all")];
  return warning("SCREEN_NOT_DRAFTED", `${JSON.stringify(title)} has no chapter. ${why}`, { next });
}

/** Finds the chapters that the screens have, and with `write` drafts the others. A menu is only a step in those. */
export async function draftChapters(
  expedition: Expedition,
  screens: FoundScreen[],
  { write, progress }: { write?: boolean; progress: Progress },
): Promise<Drafted> {
  const { runtime, role, edition, secrets } = expedition;
  const drafted: Drafted = { chapters: new Map(), written: [], problems: [] };
  const earlier = new Drafts(runtime.project, role, screens, new Map());
  const missing: FoundScreen[] = [];
  for (const screen of screens.filter(({ kind }) => kind !== "menu")) {
    const id = earlier.find(screen);
    if (id === undefined) missing.push(screen);
    else drafted.chapters.set(screen, id);
  }
  if (!write) return drafted;
  // A title may name the screens on the way.
  const needed = [...new Set(missing.filter(({ fault }) => !fault).flatMap(lineage))];
  const drafts = new Drafts(runtime.project, role, screens, await translateAll(expedition, needed, progress));
  const titles = new Titles(screens, edition.locale);
  for (const screen of missing) {
    const saved = screen.fault ?? (await drafts.write(screen, secrets));
    if (typeof saved === "string" || saved instanceof Failure) {
      const why = typeof saved === "string" ? saved : saved.problems[0].message;
      drafted.problems.push(notDrafted(expedition, screen, titles.title(screen), why));
    } else {
      drafted.chapters.set(screen, saved.id);
      drafted.written.push(saved.file);
    }
  }
  return drafted;
}

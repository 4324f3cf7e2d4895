import type { DroppedRequest } from "../../driver/index.js";
import { toRoute } from "../../driver/index.js";
import type { Project } from "../../manifest/project.js";
import type { ExploredScreen } from "../../record/explored.js";
import { stableRequest } from "../../record/stable.js";
import { groupBy } from "../../report/group-by.js";
import { command } from "../../report/next.js";
import { type Problem, warning } from "../../report/problem.js";
import { plural } from "../../report/text.js";
import { addressKind } from "./addresses.js";
import type { Reason } from "./refusals.js";
import type { LeftOut } from "./register.js";
import { type FoundScreen, lineage } from "./screen.js";
import { toSteps } from "./steps.js";
import type { Titles } from "./titles.js";
import type { Limits } from "./walk.js";

/** A control that was not followed. `count` includes the others of its list. */
export interface Skipped {
  reason: Reason;
  label: string;
  address?: string;
  /** The title of the first screen that has it. */
  screen: string;
  detail?: string;
  count: number;
}

export interface Exploration {
  role?: string;
  screens: Omit<ExploredScreen, "controls">[];
  skipped: Skipped[];
  /** The requests that the pages sent, and the app did not get. */
  stopped: string[];
  limits: Limits;
  written: string[];
}

/** In the order of a manual: section by section, and each screen before those that it leads to. */
export function inReadingOrder(screens: FoundScreen[], titles: Titles): FoundScreen[] {
  const path = (screen: FoundScreen): number[] => lineage(screen).map(({ lead }) => lead?.index ?? 0);
  const sorted = screens.toSorted((a, b) => {
    const [one, other] = [path(a), path(b)];
    const fork = one.findIndex((index, depth) => index !== other[depth]);
    return fork < 0 ? one.length - other.length : (one[fork] ?? 0) - (other[fork] ?? -1);
  });
  return groupBy(sorted, (screen) => titles.section(screen)).flat();
}

export function toExploredScreen(screen: FoundScreen, titles: Titles): ExploredScreen {
  const { kind, survey, moves, controls, dialog } = screen;
  return {
    title: titles.title(screen),
    section: titles.section(screen),
    kind,
    route: toRoute(survey.url),
    dialog,
    steps: moves.flatMap(toSteps),
    controls,
  };
}

export function listSkipped(leftOut: LeftOut[], titles: Titles): Skipped[] {
  const same = ({ reason, control, on }: LeftOut): string =>
    reason === "alike"
      ? `${on.key} ${control.family}`
      : `${reason} ${control.name} ${control.href && addressKind(control.href)}`;
  return groupBy(leftOut, same).map((group) => {
    const [{ reason, control, on, detail }] = group;
    const address = control.href
      ?.replace(/\?.*|(?<=\/\/)[^/]*@/g, "")
      .replace(`${new URL(on.survey.url).origin}/`, "/");
    const label = control.name || control.aliases[0] || control.icons[0] || "";
    const count = group.filter((each) => each.on === on).length;
    return { reason, label, address, screen: titles.title(on), detail, count };
  });
}

/** `again` is the command that was run, as words. */
export function warnOfLimits(skipped: Skipped[], limits: Limits, again: string[]): Problem[] {
  return (["time", "screens", "depth"] as const).flatMap((limit) => {
    const count = skipped.filter(({ reason }) => reason === limit).length;
    const message = `--max-${limit} is ${limits[limit]}, and that left ${plural(count, "control")} untried.`;
    const next = [command(...again, `--max-${limit}`, limits[limit] * 2)];
    return count === 0 ? [] : warning("EXPLORE_INCOMPLETE", message, { next });
  });
}

export function warnOfSignIn(
  { manual }: Project,
  start: FoundScreen | undefined,
  role: string | undefined,
): Problem[] {
  if (role !== undefined || !start?.survey.asksForPassword) return [];
  const roles = Object.keys(manual.roles ?? {});
  const advice =
    roles.length > 0 ? "Give --role." : "Add a role under `roles` in manual.yaml, and give it as --role.";
  const next = (roles.length > 0 ? roles : ["ROLE"]).map((each) => command("explore", "--role", each));
  return [
    warning(
      "EXPLORE_INCOMPLETE",
      `The start page asks to sign in, so what lies behind it was not seen. ${advice}`,
      { next },
    ),
  ];
}

export function listStopped(dropped: DroppedRequest[]): string[] {
  return [...new Set(dropped.filter(({ reason }) => reason !== "held").map(stableRequest))].sort();
}

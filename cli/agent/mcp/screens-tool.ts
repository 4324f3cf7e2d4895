import { z } from "zod";
import { exploreIn } from "../../authoring/explore/index.js";
import type { ExploredScreen } from "../../record/explored.js";
import type { Problem } from "../../report/problem.js";
import { readDisclosedExplorations } from "../../secrets/explored.js";
import { requireGate } from "./gates.js";
import { type Call, tool } from "./tool.js";

interface Found {
  explorations: { role?: string; screens: Omit<ExploredScreen, "controls">[] }[];
  problems: Problem[];
}

/** A client waits about a minute for an answer. */
const MAX_TIME = 45;

async function exploreNow(
  { workspace, signal, progress }: Call,
  role: string | undefined,
  maxTime: number,
): Promise<Found> {
  requireGate("act", workspace.options.gates, "`explore`");
  const runtime = await workspace.runtime((await workspace.open()).project);
  // A desktop app has only the one window.
  if (runtime.host.single) await workspace.closeLiveSession();
  const cancellable = { ...runtime, signal: AbortSignal.any([runtime.signal, signal]) };
  const { result, problems } = await exploreIn(
    cancellable,
    { role, maxTime, url: workspace.options.url },
    progress,
  );
  return { explorations: [result], problems };
}

async function readStored({ workspace }: Call, role: string | undefined): Promise<Found> {
  const stored =
    workspace.options.url === undefined ? readDisclosedExplorations((await workspace.open()).project) : [];
  return { explorations: stored.filter((each) => role === undefined || each.role === role), problems: [] };
}

export const screens = tool({
  name: "screens",
  description:
    "The app's screens as `explore` found them, each with the steps that reach it and its chapter.",
  readOnly: () => true,
  input: z.strictObject({
    role: z.string().optional(),
    explore: z.boolean().optional().describe("Walk the app now, without changing it. Needs the act gate."),
    maxTime: z.number().int().min(1).optional().describe(`Seconds for that walk. Default: ${MAX_TIME}.`),
  }),
  async call({ role, explore, maxTime = MAX_TIME }, call) {
    const { explorations, problems } = await (explore
      ? exploreNow(call, role, maxTime)
      : readStored(call, role));
    const found = explorations.flatMap((each) =>
      each.screens.map(({ title, kind, route, chapter, steps }) => ({
        title,
        kind,
        route,
        role: each.role,
        chapter,
        steps,
      })),
    );
    const lines =
      found.length > 0 ? found.map((screen) => JSON.stringify(screen)) : ["The app has not been explored."];
    const next = found.length > 0 ? "probe {role, after: steps}" : 'screens {"explore":true}';
    return { result: { screens: found }, problems, lines, next: [next] };
  },
});

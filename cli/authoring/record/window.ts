import { type Host, openHost, type Session, type StepObserver } from "../../driver/index.js";
import { isKind } from "../../manifest/actions/index.js";
import { type Edition, roleIn } from "../../manifest/edition.js";
import type { Chapter, PlannedStep } from "../../manifest/project.js";
import { ChapterRun } from "../../replay/chapter-run.js";
import type { Runtime } from "../../replay/runtime.js";
import type { Problem } from "../../report/problem.js";
import { FlowPlayer } from "../chrome-flow/play.js";
import type { Flow } from "../chrome-flow/read.js";
import type { Draft, Recording } from "../draft/index.js";
import { Recorder } from "./recorder.js";

export interface WindowRequest {
  id: string;
  edition: Edition;
  role?: string;
  start?: string;
  attach?: string;
  afterStep?: number;
  /** It is played in place of the user, in a window that nobody sees. */
  flow?: Flow;
  progress(text: string): void;
}

/**
 * Opens the app for the user, and records until they end it. The reset, the sign-in and the chapters that are needed
 * first all take place in `runtime`, out of sight.
 */
export async function recordInWindow(
  runtime: Runtime,
  draft: Draft,
  request: WindowRequest,
): Promise<{ recording: Recording; problems: Problem[] }> {
  const { project, signal } = runtime;
  const { edition, attach, start, afterStep = 0, flow, progress } = request;
  // With its `writes`, the guard would stop those of the user.
  const chapter = draft.continued && { ...draft.continued, writes: undefined };
  const host =
    runtime.host.single || flow ? runtime.host : await openHost(project, { headed: true, attach, signal });
  try {
    // The proof begins with the same data.
    if (!chapter) await runtime.reset();
    await ChapterRun.prepare(runtime, { chapter, edition });
    const role = request.role ?? roleIn(project.manual, edition, chapter);
    const signIn = role === undefined ? undefined : await runtime.signIn(role, edition);
    const replayed = stepsToReplay(chapter, afterStep);
    // The user may act as soon as they see the last step's effect.
    const observer: StepObserver = {
      performed: ({ planned }) => void (planned === replayed.at(-1) && recorder.begin()),
    };
    const run = await ChapterRun.open(
      { ...runtime, host },
      {
        edition,
        chapter,
        start,
        signIn,
        policy: "declared",
        pictures: false,
        byHand: true,
        observers: [observer],
      },
    );
    const recorder = new Recorder(run.session, {
      id: request.id,
      panel: !flow,
      save: (recording) => draft.save(recording),
    });
    try {
      await Promise.all([fitWindow(host, run.session), recorder.install()]);
      if (replayed.length === 0) recorder.begin();
      await run.start();
      // Once the user acts, the last step's own check of its effect says nothing.
      for (const planned of replayed)
        await run.perform(planned).catch((thrown) => recorder.hasBegun || Promise.reject(thrown));
      if (flow) {
        progress(`Playing ${flow.file}.`);
        const problems = await new FlowPlayer(run.session, flow, signal, (frame, target) =>
          recorder.addWait(frame, target),
        ).play();
        recorder.end();
        const ended = await recorder.untilEnded(signal);
        return { ...ended, problems: [...problems, ...ended.problems] };
      }
      progress("Do the task in the window. Then click Finish in the panel, or close the window.");
      return await recorder.untilEnded(signal);
    } finally {
      await recorder.remove();
      await run.close();
    }
  } finally {
    if (host !== runtime.host) await host.close();
  }
}

/** Pictures change nothing, and neither do the checks after the last action. */
function stepsToReplay(chapter: Chapter | undefined, afterStep: number): PlannedStep[] {
  const steps = (chapter?.plan ?? []).filter(
    ({ number, step }) => number <= afterStep && !isKind(step, "capture"),
  );
  return steps.slice(
    0,
    steps.findLastIndex(({ step }) => !isKind(step, "check", "remark", "illustration")) + 1,
  );
}

/** A replay has the manual's `screen`, and at another size the app may show other controls. */
async function fitWindow(host: Host, { state }: Session): Promise<void> {
  const { cdp, page } = state.pages.main;
  const { width, height } = state.edition.screen;
  if (host.userAgent.includes("Headless")) {
    await cdp.send("Emulation.setDeviceMetricsOverride", {
      width,
      height,
      deviceScaleFactor: 0,
      mobile: false,
    });
  } else if (!host.attached && !host.single) {
    const { windowId, bounds } = await cdp.send("Browser.getWindowForTarget");
    const inner = await page.evaluate(() => ({ width: innerWidth, height: innerHeight }));
    const fitted = (side: "width" | "height", wanted: number): number =>
      wanted + (bounds[side] ?? 0) - inner[side];
    await cdp.send("Browser.setWindowBounds", {
      windowId,
      bounds: { width: fitted("width", width), height: fitted("height", height) },
    });
  }
}

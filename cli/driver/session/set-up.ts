import { isKind } from "../../manifest/actions/index.js";
import type { Poll } from "../../record/health.js";
import type { LockEntry } from "../../record/lock.js";
import { sharedSecrets } from "../../secrets/shared.js";
import type { Host } from "../browser/host.js";
import { AppHealth } from "../health/app-health.js";
import { AppMonitor } from "../health/monitor.js";
import { type InheritedRedaction, Redactor } from "../redaction/redactor.js";
import { SessionCheck } from "../sign-in/session-check.js";
import { ScreenInspector } from "../targets/inspector.js";
import { PageTime } from "../time/page-time.js";
import { Downloads } from "../window/downloads.js";
import { defaultTimeout, pageScripts } from "../window/injected-script.js";
import { OpenPages } from "../window/open-pages.js";
import { PageBridge } from "../window/page-bridge.js";
import { type AppWindow, openWindow, type WindowOptions } from "../window/window.js";
import { CallLog } from "./call-log.js";
import type { SessionState } from "./context.js";
import { EnteredValues } from "./entered-values.js";
import type { StepObserver } from "./observer.js";

export interface SessionOptions extends Omit<WindowOptions, "secrets" | "scripts"> {
  /** Whether `screenshot` steps keep their pixels, and frames are taken. */
  pictures: boolean;
  observers?: StepObserver[];
  /** The first page of a session without a chapter. */
  start?: string;
  /** What the chapter's last good run saw. */
  locked?: LockEntry;
  /** The elements that other chapters redact. */
  inherited?: InheritedRedaction[];
  /** The requests that are known to be held open. */
  polls?: Poll[];
  /** Accepts errors of the app that are new since the lock. */
  force?: boolean;
  /** Other chapters run beside this one, so it must not send over a WebSocket or sign in again. */
  concurrent?: boolean;
}

/** Opens the window, and creates all that the steps of a session share. */
export async function setUpSession(
  host: Host,
  options: SessionOptions,
): Promise<{ window: AppWindow; state: SessionState; callLog: CallLog }> {
  const { edition, chapter, pictures, signIn, byHand } = options;
  // A person cannot work a page whose time stands still.
  const manual = byHand ? { ...options.project.manual, clock: "real", random: "real" as const } : undefined;
  const project = manual ? { ...options.project, manual } : options.project;
  const secrets = sharedSecrets(options.project).secretsFor(edition, chapter);
  for (const secret of signIn?.secrets ?? []) secrets.add(secret);
  const redactor = new Redactor(project, edition, secrets, options.inherited);
  for (const { step } of chapter?.plan ?? []) if (isKind(step, "capture")) redactor.addRules(step);
  if (!chapter && options.policy !== "signIn") redactor.addAllRules(project.chapters);
  const scripts = pageScripts(project, edition, chapter);
  const window = await openWindow(host, { ...options, secrets, scripts });
  const settings = {
    script: scripts.join(";\n"),
    screen: edition.screen,
    timeout: defaultTimeout(project),
    byHand,
    remembered: secrets.remembered,
  };
  const { page, cdp } = window;
  const pages = new OpenPages(
    cdp ? new PageBridge(page, cdp, settings) : await PageBridge.open(page, settings),
    settings,
  );
  const time = new PageTime(pages, {
    stepped: project.manual.clock !== "real",
    timeout: settings.timeout,
    polls: options.polls,
    holdSocketSends: options.concurrent,
  });
  const inspector = new ScreenInspector(time, redactor);
  const scope = `${chapter?.id ?? (options.policy === "signIn" ? "sign-in" : "app")} ${edition.name}`;
  const callLog = new CallLog(window.context, secrets, scope);
  const state = {
    project,
    edition,
    home: window.home,
    pictures,
    pages,
    time,
    inspector,
    secrets,
    redactor,
    network: window.network,
    health: new AppHealth(
      new AppMonitor(window.context, window.network),
      window.network,
      time.polls,
      options,
    ),
    sessionCheck: signIn && new SessionCheck(signIn, chapter),
    downloads: new Downloads(window.context),
    desktop: window.desktop,
    entered: new EnteredValues(),
    log: (line: string) => callLog.log(line),
  };
  return { window, state, callLog };
}

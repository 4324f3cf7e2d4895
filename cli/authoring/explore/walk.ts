import { EventEmitter, once } from "node:events";
import { summarizeScreen } from "../../driver/index.js";
import { stableRequest } from "../../record/stable.js";
import { asChapterFailure } from "../../replay/failures.js";
import { Failure, fail } from "../../report/problem.js";
import { addressKind } from "./addresses.js";
import { type Arrival, identify, isInList, pageKey } from "./identity.js";
import { composePicture, provePicture } from "./picture.js";
import { onlyShows, type Refusal } from "./refusals.js";
import { Register } from "./register.js";
import { type FoundScreen, has, type Lead, lineage, type Move } from "./screen.js";
import { allowStartFault, clearStartPage } from "./start.js";
import { causedRequests, explainFailure, Trials } from "./trials.js";
import { countWorkers, type Expedition, findAgain, Visit } from "./visit.js";

export interface Limits {
  /** In seconds. */
  time: number;
  screens: number;
  depth: number;
}

interface Job {
  parent: FoundScreen;
  lead: Lead;
}

interface Reached {
  visit: Visit;
  arrival: Arrival;
  moves: Move[];
}

/** A screen, with the leads that must be tried before they are worth a window of their own. */
interface Entered {
  screen: FoundScreen;
  buttons: Lead[];
}

/** Of the buttons of a long list, so many are tried before the rest are taken to do the same. */
const MAX_TRIALS_IN_LIST = 12;

/** A tab, or a link to another address, shows a screen as a rule. */
function needsNoTrial({ survey }: FoundScreen, { action, control: { href, kind } }: Lead): boolean {
  const leadsAway =
    href !== undefined && (!href.includes("#") || addressKind(href) !== addressKind(survey.url));
  return action === "click" && (leadsAway || kind === "tab");
}

/** When time runs out, the buttons that are left should be the least likely. */
function rankTrial(lead: Lead): number {
  const { kind, name, area, aliases, icons } = lead.control;
  const isMenuButton =
    kind !== "menuItem" &&
    /menu|bars|burger|ellipsis|more|cog|gear|setting/i.test([name, ...aliases, ...icons].join());
  const signs = [
    isMenuButton,
    isMenuButton,
    area !== "content",
    onlyShows(lead),
    name !== "",
    kind !== "item",
  ];
  // A submenu has mostly commands.
  return signs.filter(Boolean).length - Number(kind === "menuItem" && has(lead.control, "hidesMenu")) * 2;
}

/**
 * Finds the screens of an app, nearest first. Each but a menu is reached in a clean window by the steps that its
 * chapter will have, which proves them.
 */
class Walk {
  private readonly queue: Job[] = [];
  /** What is done only while no job waits. */
  private readonly deferred: (() => Promise<void>)[] = [];
  private readonly began = performance.now();
  private visits = 0;
  private reaching = 0;
  private readonly events = new EventEmitter();
  private readonly deadline: number;
  /** Windows open side by side, and screens are entered in the order of their jobs. */
  private turn: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly expedition: Expedition,
    private readonly limits: Limits,
    private readonly register: Register,
    private readonly onScreen: (screens: FoundScreen[], waiting: number) => void,
  ) {
    this.deadline = performance.now() + limits.time * 1000;
  }

  async run(visit: Visit): Promise<void> {
    const { moves, survey } = await clearStartPage(visit);
    const start = this.enter(
      { kind: "page", key: pageKey(survey), survey, own: survey.controls },
      allowStartFault(visit, moves),
    );
    const running = new Set<Promise<unknown>>();
    const track = (work: Promise<unknown>): void => {
      const tracked: Promise<unknown> = work.then(() => running.delete(tracked));
      // The first failure ends the walk, and the others then fail for the closed browser.
      tracked.catch(() => {});
      running.add(tracked);
    };
    track(this.expand(start, visit));
    while (running.size + this.queue.length + this.deferred.length > 0) {
      const work = running.size < countWorkers(this.expedition.runtime) ? this.startNext() : undefined;
      if (work) track(work);
      else await Promise.race([...running, once(this.events.removeAllListeners(), "job")]);
    }
  }

  private startNext(): Promise<void> | undefined {
    const job = this.queue.shift();
    if (job) return this.follow(job);
    // The screens that are being reached may bring more jobs.
    return this.reaching === 0 ? this.deferred.shift()?.() : undefined;
  }

  /** Whether the screens that are waiting will take all the time that is left. */
  private isShortOfTime(): boolean {
    const now = performance.now();
    return this.visits > 2 && ((now - this.began) / this.visits) * this.queue.length > this.deadline - now;
  }

  private enqueue(job: Job): void {
    this.queue.push(job);
    this.events.emit("job");
  }

  private findObstacle({ parent, lead }: Job): Refusal | undefined {
    if (this.register.isSampled(parent, lead)) return { reason: "alike" };
    if (lineage(parent).length > this.limits.depth) return { reason: "depth" };
    if (this.register.screens.length >= this.limits.screens) return { reason: "screens" };
    return performance.now() > this.deadline ? { reason: "time" } : undefined;
  }

  private async follow(job: Job): Promise<void> {
    const obstacle = this.findObstacle(job);
    if (obstacle) return this.register.leave(job.parent, job.lead, obstacle);
    this.reaching++;
    const reaching = this.reach(job);
    const entering = Promise.all([reaching, this.turn]).then(([reached]) => this.admit(job, reached));
    this.turn = entering;
    const [entered, reached] = await Promise.all([entering, reaching]);
    this.reaching--;
    this.visits++;
    if (reached && "visit" in reached)
      await (entered ? this.expand(entered, reached.visit) : reached.visit.close());
  }

  private async reach({ parent, lead }: Job): Promise<Reached | Refusal | undefined> {
    let visit: Visit | undefined;
    try {
      visit = await Visit.open(this.expedition, parent.moves);
      const before = await visit.session.survey();
      const control =
        findAgain(before, lead.control) ?? fail("TARGET_NOT_FOUND", "It is not there each time.");
      const start = visit.dropped.length;
      const { move, survey } = await visit.follow(lead.action, control, before);
      const arrival = identify(parent, { ...lead, control }, before, survey);
      if (arrival) return { visit, arrival, moves: allowStartFault(visit, [...parent.moves, move]) };
      const [stopped] = causedRequests(visit.dropped, start);
      await visit.close();
      return stopped && { reason: "acts", detail: stableRequest(stopped) };
    } catch (thrown) {
      await visit?.close();
      return explainFailure(asChapterFailure(thrown).problems[0]);
    }
  }

  private admit(job: Job, reached: Reached | Refusal | undefined): Entered | undefined {
    if (!reached || ("visit" in reached && this.register.isKnown(reached.arrival))) return undefined;
    const obstacle = "reason" in reached ? reached : this.findObstacle(job);
    if ("visit" in reached && (!obstacle || obstacle.reason === "time"))
      return this.enter(reached.arrival, reached.moves);
    if (obstacle) this.register.leave(job.parent, job.lead, obstacle);
    return undefined;
  }

  private enter(arrival: Arrival, moves: Move[]): Entered {
    const { screen, leads, spare } = this.register.enter(arrival, moves);
    for (const lead of spare)
      this.deferred.push(async () => {
        if (this.register.takeUp(screen, lead)) await this.follow({ parent: screen, lead });
      });
    for (const lead of leads.filter((each) => needsNoTrial(screen, each)))
      this.enqueue({ parent: screen, lead });
    this.onScreen(this.register.screens, this.queue.length);
    return {
      screen,
      buttons: leads
        .filter((each) => !needsNoTrial(screen, each))
        .sort((a, b) => rankTrial(b) - rankTrial(a)),
    };
  }

  /** Proves the screen's picture, and tries its buttons. It closes the window. */
  private async expand(entered: Entered, visit: Visit): Promise<void> {
    const { screen } = entered;
    const trials = new Trials(this.expedition, screen, visit);
    try {
      const failure = await this.picture(screen, visit).catch(asChapterFailure);
      if (failure instanceof Failure) screen.fault = failure.problems[0].message;
      // Trying a button later costs another window, which pays only in an app that may use up the time.
      const isSlow = performance.now() > this.began + (this.deadline - this.began) / 6;
      const canWait = (lead: Lead): boolean => this.isShortOfTime() || (isSlow && rankTrial(lead) < 2);
      const later = entered.buttons.filter(canWait);
      await this.tryButtons(
        { screen, buttons: entered.buttons.filter((lead) => !later.includes(lead)) },
        trials,
      );
      if (later.length > 0)
        this.deferred.push(() =>
          this.tryButtons({ screen, buttons: later }, trials).finally(() => trials.close()),
        );
    } finally {
      await trials.close();
    }
  }

  private async picture(screen: FoundScreen, visit: Visit): Promise<void> {
    const { controls, dialog } = summarizeScreen(await visit.session.inspect());
    Object.assign(screen, { controls, dialog });
    if (visit.startFault && screen.moves.length === 0) throw new Failure(visit.startFault);
    if (screen.kind !== "menu")
      screen.picture = await provePicture(visit, await composePicture(visit, screen));
  }

  private async tryButtons({ screen, buttons }: Entered, trials: Trials): Promise<void> {
    const opened = new Set<Lead["control"]>();
    for (const [index, lead] of buttons.entries()) {
      // A click and pointing would show the same menu.
      if (opened.has(lead.control) || this.register.isPredictable(lead)) continue;
      const job = { parent: screen, lead };
      const tried = buttons.slice(0, index).filter(({ control }) => control.family === lead.control.family);
      const isEnough = isInList(lead) && tried.length >= MAX_TRIALS_IN_LIST;
      const outcome =
        (isEnough ? ({ reason: "alike" } as const) : this.findObstacle(job)) ??
        (await trials.try(screen, lead));
      if (!outcome || "arrival" in outcome) this.register.noteTrial(lead, outcome?.arrival.key ?? "");
      if (outcome && "reason" in outcome) this.register.leave(screen, lead, outcome);
      if (!outcome || "reason" in outcome) continue;
      const { arrival, move, controls } = outcome;
      if (lead.control.href === undefined) opened.add(lead.control);
      if (!this.register.claim(arrival)) continue;
      if (!controls || this.findObstacle(job)) {
        this.enqueue(job);
        continue;
      }
      const menu = this.enter(arrival, [...screen.moves, move]);
      menu.screen.controls = controls;
      await this.tryButtons(menu, trials);
    }
  }
}

/** `onScreen` gets the screens so far, the newest last. */
export async function walkApp(
  expedition: Expedition,
  limits: Limits,
  onScreen: (screens: FoundScreen[], waiting: number) => void,
): Promise<Register> {
  const visit = await Visit.open(expedition);
  const register = new Register(visit.app);
  await new Walk(expedition, limits, register, onScreen).run(visit);
  return register;
}

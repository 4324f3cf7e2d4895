import { type DroppedRequest, summarizeScreen } from "../../driver/index.js";
import type { Survey, SurveyedControl } from "../../driver/targets/index.js";
import type { Control } from "../../record/record.js";
import { stableRequest } from "../../record/stable.js";
import { asChapterFailure } from "../../replay/failures.js";
import { Failure, type Problem } from "../../report/problem.js";
import { addressKind } from "./addresses.js";
import { type Arrival, hasMoved, identify } from "./identity.js";
import { findCloser, onlyShows, type Refusal } from "./refusals.js";
import { type FoundScreen, has, isField, type Lead, type Move } from "./screen.js";
import { toSteps } from "./steps.js";
import { type Expedition, findAgain, Visit } from "./visit.js";

/** Where a trial has led. A menu comes with its `controls`, as it gets no window of its own. */
export interface Trial {
  arrival: Arrival;
  move: Move;
  controls?: Control[];
}

export function explainFailure({ code, message }: Problem): Refusal {
  if (code === "OUTSIDE_APP") return { reason: "outside" };
  if (code === "DIALOG_UNEXPECTED") return { reason: "dialog" };
  return { reason: "failed", detail: message };
}

/** The requests that a step has caused: those from `start` on that the page was not sending before. */
export function causedRequests(dropped: DroppedRequest[], start: number): DroppedRequest[] {
  const earlier = new Set(
    dropped
      .slice(0, start)
      .filter(({ step }) => step === 0)
      .map(stableRequest),
  );
  return dropped.slice(start).filter((each) => !each.incidental && !earlier.has(stableRequest(each)));
}

/** What a button shows after a request that was stopped is that request's outcome, unless it is a form or a page. */
function judgeRequests(
  caused: DroppedRequest[],
  arrival: Arrival | undefined,
  before: Survey,
): Refusal | undefined {
  const [first] = caused;
  if (!first) return undefined;
  const isForm = arrival?.own.some((each) => isField(each) || each.kind === "tab") && arrival.kind !== "page";
  const sameDocument = arrival?.survey.controls.some(({ id }) =>
    before.controls.some((each) => each.id === id),
  );
  const isPage =
    arrival?.kind === "page" &&
    sameDocument &&
    (hasMoved(before, arrival.survey) || !arrival.survey.showsError);
  if (isForm || isPage || (arrival?.kind === "menu" && !arrival.survey.showsError)) return undefined;
  return { reason: first.reason === "held" ? "request" : "acts", detail: stableRequest(first) };
}

/** An editor may make a record in the browser alone, and show it at once under its new id. */
function judgeCreation({ control }: Lead, arrival: Arrival | undefined, before: Survey): Refusal | undefined {
  const adds = /\b(add|new|create|plus)\b/i.test([control.name, ...control.icons].join(" "));
  return adds && arrival && hasMoved(before, arrival.survey) && addressKind(arrival.survey.url).endsWith("*")
    ? { reason: "acts" }
    : undefined;
}

/** Tries the buttons of a screen and of its menus, in one window for as long as that can be brought back to them. */
export class Trials {
  private current: Survey | undefined;

  /** `visit` shows the screen, and becomes this object's to close. */
  constructor(
    private readonly expedition: Expedition,
    private readonly base: FoundScreen,
    private visit: Visit | undefined,
  ) {
    this.current = base.survey;
  }

  /** Nothing when the control shows no other screen. */
  async try(screen: FoundScreen, lead: Lead): Promise<Trial | Refusal | undefined> {
    const outcome = await this.press(screen, lead).catch(asChapterFailure);
    if (!(outcome instanceof Failure)) return outcome;
    await this.close();
    return explainFailure(outcome.problems[0]);
  }

  /** A later trial opens a new window. */
  async close(): Promise<void> {
    const { visit } = this;
    this.visit = this.current = undefined;
    await visit?.close();
  }

  private async press(screen: FoundScreen, lead: Lead): Promise<Trial | Refusal | undefined> {
    if ((await this.goBack(screen, lead.control).catch(asChapterFailure)) !== true) {
      await this.close();
      this.visit = await Visit.open(this.expedition, screen.moves);
      await this.look(this.visit);
    }
    const { visit, current: before } = this;
    const control = before && findAgain(before, lead.control);
    if (!visit || !before || !control) return undefined;
    const start = visit.dropped.length;
    const { move, survey } = await visit.follow(lead.action, control, before, {
      holdsReads: !onlyShows(lead),
    });
    this.current = survey;
    const arrival = identify(screen, { ...lead, control }, before, survey);
    const refusal =
      judgeCreation(lead, arrival, before) ??
      judgeRequests(causedRequests(visit.dropped, start), arrival, before);
    const isMenu =
      arrival?.kind === "menu" &&
      !refusal &&
      !visit.dropped.slice(start).some(({ reason }) => reason === "held");
    const controls = isMenu ? summarizeScreen(await visit.session.inspect()).controls : undefined;
    if (move.opensWindow) await this.close();
    return refusal ?? (arrival && { arrival, move, controls });
  }

  private async look({ session }: Visit): Promise<Survey> {
    this.current = await session.survey(this.base.survey);
    return this.current;
  }

  /** Undoes what the last control did, and opens the screen again if it is a menu. False when that does not do. */
  private async goBack(screen: FoundScreen, control: SurveyedControl): Promise<boolean> {
    const { visit, base } = this;
    let now = this.current;
    if (!visit || !now) return false;
    if (shows(now, screen, control)) return true;
    if (hasMoved(base.survey, now)) {
      await visit.goBack();
      now = await this.look(visit);
    }
    if (hasOtherOverlay(now, base)) {
      await visit.perform(...toSteps({ action: "press" }));
      now = await this.look(visit);
    }
    const closer = now.overlay?.kind === "dialog" && hasOtherOverlay(now, base) && findCloser(now);
    if (closer) {
      await visit.follow("click", closer, now, { holdsReads: true });
      now = await this.look(visit);
    }
    for (const move of screen.moves.slice(base.moves.length)) {
      if (shows(now, screen, control) || hasMoved(base.survey, now)) break;
      const opener = move.control && findAgain(now, move.control);
      if (!opener || has(opener, "expanded")) continue;
      await visit.perform(...toSteps(move));
      now = await this.look(visit);
    }
    return shows(now, screen, control);
  }
}

function hasOtherOverlay({ overlay }: Survey, { survey }: FoundScreen): boolean {
  const isSame =
    overlay?.kind === survey.overlay?.kind &&
    (overlay?.kind === "menu" || overlay?.title === survey.overlay?.title);
  return !!overlay && !isSame;
}

/** The navigation works the same on every page. */
function shows(now: Survey, screen: FoundScreen, control: SurveyedControl): boolean {
  const isThere = !hasMoved(screen.survey, now) || control.area === "navigation";
  return isThere && !!findAgain(now, control) && !hasOtherOverlay(now, screen);
}

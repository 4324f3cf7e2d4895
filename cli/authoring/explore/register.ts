import type { SurveyedControl } from "../../driver/targets/index.js";
import { addressKind, linkKind } from "./addresses.js";
import { type Arrival, isInList, isSameKind, isSamePart, isSameView } from "./identity.js";
import { findLeads } from "./leads.js";
import type { AppBounds, Refusal } from "./refusals.js";
import { controlKey, type FoundScreen, type Lead, type Move } from "./screen.js";

export interface LeftOut extends Refusal {
  control: SurveyedControl;
  on: FoundScreen;
}

function listKey(screen: FoundScreen, { control }: Lead): string {
  return `${screen.key} ${control.family}`;
}

function trialKey({ action, control: { kind, name, aliases, icons, family } }: Lead): string {
  return JSON.stringify([action, kind, name, aliases, icons, family.split("<").slice(0, 3)]);
}

/** Whether a link leads to a record whose list is another page, from which a reader would rather come. */
function belongsElsewhere(screen: FoundScreen, { control: { href } }: Lead): boolean {
  const [list, record] = href === undefined ? [] : linkKind(href).split("/*");
  const isOnList = new URL(screen.survey.url).origin + addressKind(screen.survey.url) === list;
  const isListed = screen.survey.controls.some(
    (each) => each.href !== undefined && linkKind(each.href) === list,
  );
  return record === "" && !isOnList && isListed;
}

/** The screens so far, and what has been taken up or left out on them. */
export class Register {
  readonly screens: FoundScreen[] = [];
  readonly leftOut: LeftOut[] = [];
  /** Addresses, controls and screens. */
  private readonly taken = new Set<string>();
  /** The lists whose entries have proved to be of one kind. */
  private readonly sampled = new Set<string>();
  private readonly outcomes = new Map<string, string[]>();

  constructor(private readonly app: AppBounds) {
    this.taken.add(linkKind(app.home));
  }

  /** Adds a screen, and gives those of its leads that no other stands for. `spare` are not taken up yet. */
  enter(arrival: Arrival, moves: Move[]): { screen: FoundScreen; leads: Lead[]; spare: Lead[] } {
    const screen: FoundScreen = { ...arrival, moves, controls: [] };
    this.screens.push(screen);
    if (screen.kind === "page") this.taken.add(linkKind(screen.survey.url));
    const { leads, refused } = findLeads(screen, this.app);
    for (const { control, reason } of refused) this.leftOut.push({ reason, control, on: screen });
    const spare = leads.filter((lead) => belongsElsewhere(screen, lead));
    return {
      screen,
      spare,
      leads: leads.filter((lead) => !spare.includes(lead) && this.takeUp(screen, lead)),
    };
  }

  /** To point at a control is no more than a look, so nothing is said of it. */
  leave(on: FoundScreen, { action, control }: Lead, refusal: Refusal): void {
    if (action === "click") this.leftOut.push({ ...refusal, control, on });
  }

  isSampled(screen: FoundScreen, lead: Lead): boolean {
    return this.sampled.has(listKey(screen, lead));
  }

  isKnown(arrival: Arrival): boolean {
    const { parent, lead } = arrival;
    if (this.screens.some((known) => known.key === arrival.key || isSameView(known, arrival))) return true;
    const sample = this.screens.find((known) => isSameKind(known, arrival, this.app.home));
    if (!parent || !lead || !(sample || this.screens.some((known) => isSamePart(known, arrival))))
      return false;
    if (sample) sample.isSample = true;
    this.leave(parent, lead, { reason: "alike" });
    if (sample?.parent === parent) this.sampled.add(listKey(parent, lead));
    return true;
  }

  /** Notes where a button has led. One that does the same on two screens is not tried on a third. */
  noteTrial(lead: Lead, outcome: string): void {
    const key = trialKey(lead);
    this.outcomes.set(key, [...(this.outcomes.get(key) ?? []), outcome]);
  }

  isPredictable(lead: Lead): boolean {
    const outcomes = this.outcomes.get(trialKey(lead)) ?? [];
    return outcomes.length > 1 && new Set(outcomes).size === 1;
  }

  /** False when the screen is known, or another control has led to it. */
  claim(arrival: Arrival): boolean {
    if (this.taken.has(arrival.key) || this.isKnown(arrival)) return false;
    this.taken.add(arrival.key);
    return true;
  }

  /** False for a lead that another stands for. */
  takeUp(screen: FoundScreen, lead: Lead): boolean {
    const { action, control } = lead;
    const { href, area, row, family, kind, group } = control;
    const isLink = action === "click" && href !== undefined && (kind !== "tab" || href.includes("#/"));
    // What stands around the content is the same on every screen.
    const where =
      area === "content" || area === "menu" || (kind === "tab" && area !== "navigation") ? screen.key : "";
    // The arrows that unfold the groups of a navigation all have one name.
    const what = row === undefined ? `${controlKey(control)} ${group}` : family;
    const key = isLink ? linkKind(href) : `${action} ${where} ${what}`;
    // A link that is also on the page to which it leads, such as "Later", has no end.
    const isEndless = isLink && !!screen.lead && controlKey(screen.lead.control) === controlKey(control);
    const isFree = !this.taken.has(key) && !isEndless;
    if (isLink && !isFree && area === "content" && (isEndless || isInList(lead) || key.includes("*")))
      this.leave(screen, lead, { reason: "alike" });
    this.taken.add(key);
    return isFree;
  }
}

import type { Survey, SurveyedControl } from "../../driver/targets/index.js";
import type { AllowableCode } from "../../manifest/allow.js";
import type { LocalTarget } from "../../manifest/targets.js";
import type { ScreenKind } from "../../record/explored.js";
import type { Control } from "../../record/record.js";

/** A control that may lead to another screen. */
export interface Lead {
  action: "click" | "hover";
  control: SurveyedControl;
  /** How many controls of its screen are of its family, and how many of those have its name too. */
  siblings: number;
  namesakes: number;
  /** Its place among the controls of its screen. */
  index: number;
}

/** One step on the way to a screen. `press` is Escape, and has no control. */
export interface Move {
  action: "click" | "hover" | "dismiss" | "press";
  control?: SurveyedControl;
  target?: LocalTarget;
  /** It opens a window, in which the way goes on. */
  opensWindow?: boolean;
  /** What went wrong on the start page, which is not in the picture. */
  allow?: AllowableCode[];
}

/** The subjects of a screen's picture. */
export interface Picture {
  clip?: LocalTarget;
  marks: { control: SurveyedControl; target: LocalTarget }[];
}

/** A screen as one locale shows it. */
export interface LocalScreen {
  moves: Move[];
  survey: Survey;
  picture?: Picture;
}

export interface FoundScreen extends LocalScreen {
  kind: ScreenKind;
  /** The same for all pages of one kind, and from one exploration to the next. */
  key: string;
  parent?: FoundScreen;
  lead?: Lead;
  /** The controls that it has, and the screen before it had not. */
  own: SurveyedControl[];
  controls: Control[];
  /** As a Record names it. */
  dialog?: string;
  /** Other pages of its kind were found. */
  isSample?: boolean;
  /** Why it has no picture. */
  fault?: string;
}

export function has(control: SurveyedControl, ...traits: SurveyedControl["traits"]): boolean {
  return traits.some((trait) => control.traits.includes(trait));
}

export function isField({ kind }: SurveyedControl): boolean {
  return /^(field|editor|list|slider|checkbox|radio|switch)$/.test(kind);
}

/** The same for a control each time that its screen is shown. */
export function controlKey({ family, name, aliases, icons }: SurveyedControl): string {
  return `${family} ${name || aliases.join() || icons.join()}`;
}

/** The screens from the start page to this one. */
export function lineage(screen: FoundScreen): FoundScreen[] {
  return screen.parent ? [...lineage(screen.parent), screen] : [screen];
}

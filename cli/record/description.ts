/** What a reader takes a control for. It decides the verb of a sentence. */
export type ControlKind =
  | "button"
  | "link"
  | "field"
  | "editor"
  | "list"
  | "slider"
  | "checkbox"
  | "radio"
  | "switch"
  | "toggleButton"
  | "tab"
  | "expander"
  | "menuItem"
  | "option"
  | "item";

/** Where a control's name was found. */
export type NameSource =
  /** On the control, or in a label that is tied to it. */
  | "text"
  /** In words that stand beside or above it. */
  | "caption"
  | "placeholder"
  | "tooltip"
  /** In words that only a screen reader gets. */
  | "hidden"
  /** In one of several texts on it, none of which stands out. */
  | "guess"
  /** In a `label` of the chapter. */
  | "author";

export type PlaceKind =
  | "row"
  | "headerRow"
  | "column"
  | "beside"
  | "calendar"
  | "card"
  | "group"
  | "section"
  | "dialog"
  | "menu"
  | "sidebar"
  | "header";

/** The part of the screen that holds a control. A menu, sidebar, header, header row or calendar has no name, and a dialog may have none. `beside` is the field or the words next to an icon. */
export interface ControlPlace {
  kind: PlaceKind;
  name: string;
}

/** A small picture of a control that has no words. Sizes are in CSS pixels. */
export interface Icon {
  /** Absent when the Record was read without its pictures. */
  png?: Uint8Array;
  width: number;
  height: number;
}

/**
 * A control as a reader sees it. Sentences, legends and alt text are written from this, while targets and
 * fingerprints use the element's `label`, which stays the same from release to release.
 */
export interface ControlDescription {
  kind: ControlKind;
  /** Empty when it has none. */
  name: string;
  source?: NameSource;
  /** Whether it was on, selected or expanded before the step. */
  on?: boolean;
  /** The places that the reader needs in order to find it, outermost first. */
  places: ControlPlace[];
  /** How many other controls the name and the places fit as well. */
  twins?: number;
  /** The text of its `title`. */
  tooltip?: string;
  icon?: Icon;
}

/** What a reader would call the screen, and the dialog in front of it. */
export interface ScreenNames {
  screen: string;
  dialog?: string;
}

export { toScreenElement } from "./candidates.js";
export { type FramedSource, findWordSource, readCounterpart } from "./counterpart.js";
export { distinguishFromOtherFrames } from "./frame-twins.js";
export { describeListing, type Listing, toListing } from "./listing.js";
export { findMatches } from "./locate.js";
export { type Appearance, findForm, type PageView, viewPage } from "./page-view.js";
export type { Overlay, Survey, SurveyedControl, SurveyedElement } from "./survey.js";

export { contents, elementIn, isBlank } from "./capture/contents.js";
export { embeddedPdfs, takeDownloadCount } from "./capture/downloads.js";
export { freezePage, unfreezePage } from "./capture/freeze.js";
export {
  afterGrowing,
  beforeGrowing,
  frameHeight,
  holdsMainPane,
  isMainContentFrame,
  missingSize,
  restoreHeight,
} from "./capture/growing.js";
export { hideCutText } from "./capture/margin.js";
export { boxesMatching } from "./capture/remembered.js";
export { focusedElement, popupAround, shownTestIds } from "./capture/step-frame.js";
export { clipExtent, ringExtent } from "./capture/subject.js";
export { afterWidening, missingWidth, restoreWidth } from "./capture/widening.js";
export { beginAction, ignoreBusyIndicators, openedSomething, tick } from "./clock/tick.js";
export { hasBackgroundWork } from "./clock/work-sources.js";
export { chainsInside, placement, toParentCoordinates } from "./dom/frames.js";
export { elementToId, idToElement, isSelector } from "./dom/tree.js";
export * from "./input/index.js";
export {
  lockScroll,
  markScroll,
  scrollAcross,
  scrollBack,
  scrollBy,
  scrollList,
  scrollTo,
  unlockScroll,
} from "./input/scrolling.js";
export { describeControls } from "./labels/describe.js";
export { screenNames } from "./labels/screen-names.js";
export { setRedactedElements } from "./labels/secret-text.js";
export { drawnText, shareSecrets, showsSecret, unnamedKeys } from "./redaction/find-secrets.js";
export { survey } from "./survey/survey.js";
export { findWordSource, readCounterpart } from "./targets/counterpart.js";
export { entries, inventory, targetSnapshots } from "./targets/inventory.js";
export { locate, measure, pick, read } from "./targets/locate.js";
export { formTarget, readChanges } from "./targets/outcome.js";

export function windowSize(): { width: number; height: number; scale: number } {
  return { width: innerWidth, height: innerHeight, scale: devicePixelRatio };
}

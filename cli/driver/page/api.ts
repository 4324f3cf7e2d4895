export { contents, elementIn, isBlank } from "./contents.js";
export { choose, field, focus, optionsOf, setPicked } from "./fields.js";
export { levelsInside, lift, placement } from "./frames.js";
export { afterGrowing, beforeGrowing, extentOf, holdsMainPane, lack, shrink } from "./growing.js";
export { shareSecrets, textsMatching } from "./harvest.js";
export { entries, inventory, sightings } from "./inventory.js";
export { locate, measure, pick, read } from "./locate.js";
export { mute } from "./muting.js";
export { aim, blockerOver } from "./pointer.js";
export { markScroll, scrollBack, scrollBy, scrollList, scrollTo } from "./scrolling.js";
export { beforeClick, closeList } from "./select-list.js";
export { holdStill, letGo } from "./still.js";
export { beginAction, excuseBusy, openedSomething, tick } from "./tick.js";
export { elementOf, idOf, isSelector } from "./tree.js";
export { isOutlived } from "./work-sources.js";

export function windowSize(): { width: number; height: number; scale: number } {
  return { width: innerWidth, height: innerHeight, scale: devicePixelRatio };
}

export { interceptPaste, takePasted } from "./clipboard.js";
export { beforeOpeningList, drawnOptions, scrollOptions } from "./drawn-options.js";
export { actionChangedPage, dragState } from "./effects.js";
export { blur, commitDate, field, focus, paste, setPicked, textAround } from "./fields.js";
export {
  closeFilePicker,
  dropFiles,
  interceptFilePicker,
  isButton,
  openFilePicker,
  takesSeveralFiles,
} from "./files.js";
export { replacedValue, watchLeaving } from "./leaving.js";
export { choose, findOption, listState, optionState } from "./lists.js";
export { mute } from "./muting.js";
export { blockerOver, clickPoint } from "./pointer.js";
export { beforeClick, closeList } from "./select-list.js";
export { slider } from "./sliders.js";
export { hideTooltip, showTooltip, titleAt } from "./tooltip.js";

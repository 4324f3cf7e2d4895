import { afterCall } from "../dom/patch.js";
import { installTree } from "../dom/tree.js";
import { settings } from "../settings.js";
import { recordDialogs } from "./dialogs.js";
import { recordUploads } from "./files.js";
import { recordKeys } from "./keys.js";
import { recordNativeLists } from "./lists.js";
import type { RecorderSettings, RecorderState } from "./messages.js";
import { closeChannel, openChannel, send } from "./page/channel.js";
import { flush, guarded, listen, markScriptedEvents, stopListening } from "./page/events.js";
import { observe, stopObserving, watchReactions } from "./page/reactions.js";
import { installPanel, removePanel, showPanel } from "./panel/index.js";
import { installPicking, setPicking } from "./panel/picking.js";
import { watchPasswordFields } from "./passwords.js";
import { recordPointer } from "./pointer.js";
import { watchReveals } from "./reveals.js";
import { recordSliders } from "./sliders.js";
import { watchToggles } from "./toggles.js";
import { recordTyping } from "./typing.js";

let picking: RecorderState["picking"];

/** Without a state, the recorder stops for good. */
function update(state?: RecorderState): void {
  if (!state) {
    for (const stop of [removePanel, stopListening, stopObserving, closeChannel]) stop();
    return;
  }
  // The panel's own frame knows of a change first, and a state from before it may still be on its way.
  if (state.picking !== picking) setPicking(state.picking);
  picking = state.picking;
  if (state.lines && window === top) showPanel(state);
}

function watchDocument(): void {
  guarded(() => {
    listen();
    observe(document);
    send({ kind: "ready" });
  });
}

/** Runs in each document before the app's scripts. It is a bundle of its own, which only `record` loads. */
export function install(given: RecorderSettings): void {
  const key = Symbol.for(given.name);
  // A new window keeps its global object when its first, empty document gives way to the real one.
  if (Reflect.has(window, key)) {
    Reflect.deleteProperty(window, given.name);
    Reflect.get(window, key).watchDocument();
    return;
  }
  Object.defineProperty(window, key, { value: Object.freeze({ update, watchDocument }) });
  settings.testIdAttribute = given.testIdAttribute;
  openChannel(given);
  installTree(observe);
  markScriptedEvents();
  watchReactions();
  installPanel();
  installPicking(showPanel);
  for (const start of [watchPasswordFields, watchReveals, watchToggles, recordDialogs]) start();
  for (const start of [recordTyping, recordPointer, recordKeys, recordNativeLists, recordSliders]) start();
  recordUploads(given.maxUpload);
  for (const method of ["open", "write", "writeln"]) afterCall(Document.prototype, method, watchDocument);
  addEventListener("pagehide", flush);
  // A page that comes back from the browser's cache runs no script anew.
  addEventListener("pageshow", ({ persisted }) => persisted && watchDocument());
  watchDocument();
}

import { real } from "../clock/real.js";
import { elementBox } from "../dom/geometry.js";
import { closest, containsDeep, selfAndAncestors } from "../dom/tree.js";
import { findControl, TOGGLE } from "../labels/kinds.js";
import { hasControlRole, isDisabled } from "../labels/naming.js";
import { hasClass } from "../labels/pieces.js";
import { guarded } from "./page/events.js";
import { onMutations } from "./page/reactions.js";
import { recordReveals } from "./reveals.js";
import { addStep, fieldId, reviseStep } from "./steps.js";
import { describe } from "./subject.js";

/** Time for an app to set a switch that it draws, after the button is released. */
const SWITCHING_TIME = 400;

const switched = new WeakSet<Element>();
/** The key of each toggle's last step. */
const latest = new WeakMap<Element, string>();

export function isChecked(toggle: Element): boolean {
  return toggle.matches(":checked, [aria-checked=true]");
}

function isRadio(toggle: Element): boolean {
  return toggle.matches("[type=radio], [role=radio]");
}

/** The checkbox, radio button or switch that a press on this element works. */
export function toggleAt(hit: Element, control: Element | undefined): Element | undefined {
  const found = findControl(control ?? hit);
  // A row or a card may hold one checkbox, and do something else itself.
  const isOwn = found.matches(TOGGLE) && (containsDeep(found, hit) || !!closest(hit, "label"));
  const drawn = selfAndAncestors(hit)
    .slice(0, 4)
    .filter((each) => hasClass(each, /switch|checkbox|radio|toggle/i) && elementBox(each).height <= 60)
    .map((each) => each.querySelectorAll(TOGGLE))
    .find(({ length }) => length === 1);
  const toggle = isOwn ? found : hasControlRole(found) && !found.matches(TOGGLE) ? undefined : drawn?.[0];
  return toggle && !isDisabled(toggle) ? toggle : undefined;
}

/** Gives what to call once the app has had its click. A toggle that the click did not set was only clicked. */
export function recordToggle(toggle: Element, checked = isRadio(toggle) || !isChecked(toggle)): () => void {
  recordReveals(toggle);
  const labels = [...((toggle as HTMLInputElement).labels ?? [])];
  const group = closest(toggle, "[role=radiogroup]") ?? firstOfGroup(toggle);
  const key = addStep(
    { action: checked ? "check" : "uncheck" },
    { element: toggle, subject: describe(toggle, labels) },
    { field: isRadio(toggle) ? fieldId(group) : undefined },
  );
  latest.set(toggle, key);
  return () => {
    if (isChecked(toggle) === checked) return;
    const verify = (): void => {
      const unset = toggle.isConnected && isChecked(toggle) !== checked && !switched.has(toggle);
      if (unset && latest.get(toggle) === key) reviseStep(key, { action: "click" });
    };
    switched.delete(toggle);
    real.setTimeout(() => guarded(verify), SWITCHING_TIME);
  };
}

function firstOfGroup(radio: Element): Element {
  const name = radio.getAttribute("name");
  const scope = (radio as HTMLInputElement).form ?? (radio.getRootNode() as Document);
  return (name && scope.querySelector(`input[name="${CSS.escape(name)}"]`)) || radio;
}

export function watchToggles(): void {
  onMutations((records) => {
    for (const { attributeName, target } of records)
      if (attributeName === "aria-checked") switched.add(target as Element);
  });
}

import { elementToId, idToElement } from "../dom/tree.js";
import { findField, isDisabled } from "../labels/naming.js";

export interface SliderState {
  id: number;
  native: boolean;
  value: number;
  /** The value in words, such as "Medium" or "$40". */
  text?: string;
  min?: number;
  max?: number;
  disabled: boolean;
}

/** The slider that an element is, labels or alone wraps. */
export function slider(id: number): SliderState | undefined {
  const found = findField(idToElement(id), "input[type=range], [role=slider]");
  if (!found) return undefined;
  const native = found instanceof HTMLInputElement && found.type === "range";
  const limit = (name: "min" | "max"): number | undefined => {
    const written = found.getAttribute(native ? name : `aria-value${name}`);
    return written ? Number(written) : undefined;
  };
  return {
    id: elementToId(found),
    native,
    value: Number(native ? found.value : found.getAttribute("aria-valuenow")) || 0,
    text: found.getAttribute("aria-valuetext") ?? undefined,
    min: limit("min"),
    max: limit("max"),
    disabled: isDisabled(found) || found.matches("[aria-readonly=true]"),
  };
}

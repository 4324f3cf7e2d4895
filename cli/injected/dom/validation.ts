import { afterCall } from "./patch.js";
import { queryAll } from "./tree.js";

const reported = new WeakSet<Element>();

/** Unlike a submit, `reportValidity` shows the browser's message without making the field `:user-invalid`. */
export function installValidation(): void {
  for (const { prototype } of [HTMLFormElement, HTMLInputElement, HTMLSelectElement, HTMLTextAreaElement])
    afterCall(prototype, "reportValidity", () => {
      for (const field of queryAll(":focus:invalid")) reported.add(field);
    });
}

/** The field at which the browser has refused a form, and shows a message of its own. */
export function refusedFields(): Element[] {
  // `:is` forgives a browser that does not know the selector.
  return queryAll(":focus:invalid").filter(
    (field) => reported.has(field) || field.matches(":is(:user-invalid)"),
  );
}

import { writeTarget } from "../../report/text.js";
import { findClickPoint } from "../targets/locate.js";
import { ownTarget } from "../targets/resolve.js";
import { type Field, failUnsuitable, readField, rereadField } from "./fields.js";
import type { ActionHandler } from "./handler.js";
import { clickOn, type LocatedClickable, locateClickable } from "./pointer.js";

function toggleTo<Name extends "check" | "uncheck">(
  checked: boolean,
): ActionHandler<Name, LocatedClickable & { field: Field }> {
  return {
    async locate(context, step) {
      const located = await locateClickable(context, step);
      const field = await readField(context, located.element, "toggle");
      return {
        ...located,
        field: field ?? failUnsuitable(context, "a checkbox, a radio button or a switch"),
      };
    },

    async perform(context, _step, { element, field }) {
      if (field.checked === checked) return;
      const hitTest = await findClickPoint(context.bridge, field, true);
      await clickOn(context, {
        ...element,
        id: field.id,
        point: "point" in hitTest ? hitTest.point : element.point,
      });
    },

    async verify(context, _step, { field }) {
      const query = (): Promise<Field | undefined> => rereadField(context, field);
      const isDone = (now: Field | undefined): boolean => !now || now.checked === checked;
      const first = await query();
      const now = isDone(first) ? first : await context.time.until(query, isDone);
      if (!isDone(now))
        return `${writeTarget(ownTarget(context).target)} was clicked, and is still ${checked ? "un" : ""}checked.`;
      if (now) context.entered.keep(context, field, now);
      return undefined;
    },
  };
}

export const check = toggleTo<"check">(true);
export const uncheck = toggleTo<"uncheck">(false);

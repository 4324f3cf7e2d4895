import { z } from "zod";
import type { ActionDefinition } from "../actions/define.js";
import { type Action, actions, type DefinedAction } from "../actions/index.js";
import { allowableCodes } from "../allow.js";
import { schemaParts } from "./parts.js";
import { label } from "./shot.js";
import { naming } from "./target.js";
import { may, milliseconds, words } from "./values.js";

const common = {
  say: may(
    z.union([words, z.literal(false)]),
    "Markdown that replaces the step's sentence, and may use {label} and {value}. `false` drops it.",
  ).meta({ id: "say" }),
  heading: may(words, "A subheading that stands before this step.").meta({ id: "heading" }),
  picture: may(z.boolean(), "With `pictures: steps`: `false` leaves this step without one.").meta({
    id: "picture",
  }),
  timeout: may(milliseconds, "Milliseconds that this step may wait.").meta({ id: "timeout" }),
  allow: may(z.array(z.enum(allowableCodes)), "Problems that the chapter shows here on purpose.").meta({
    id: "allow",
  }),
  dialog: may(z.enum(["accept", "dismiss"]), "Answers the native dialog that this step raises.").meta({
    id: "dialog",
  }),
  answer: may(words, "With `dialog: accept`: what to type into the prompt.").meta({ id: "answer" }),
};

const named = { ...naming, label };

function stepSchema({ name, description, element, schema }: ActionDefinition) {
  const action = z.literal(name).describe(description);
  return z
    .strictObject({ action, ...(element && named), ...schema(schemaParts), ...common })
    .meta({ id: `${name}Step` });
}

type StepFor<Definition> = Definition extends DefinedAction
  ? { action: Definition["name"] } & z.infer<
      z.ZodObject<
        ReturnType<Definition["schema"]> &
          typeof common &
          (Definition extends { element: string } ? typeof named : unknown)
      >
    >
  : never;

export type Step = StepFor<DefinedAction>;
export type { Action };
export type StepOf<Name extends Action> = Extract<Step, { action: Name }>;

type Schema = ReturnType<typeof stepSchema>;
const stepSchemas = actions.map(stepSchema) as [Schema, ...Schema[]];
export const step = z
  .discriminatedUnion("action", stepSchemas)
  .meta({ id: "step" }) as unknown as z.ZodType<Step>;

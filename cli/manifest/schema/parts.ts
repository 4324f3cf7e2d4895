import { z } from "zod";
import { picture, shot } from "./shot.js";
import { reference } from "./target.js";
import { may, milliseconds, words } from "./values.js";

const at = may(
  z.strictObject({ x: z.number(), y: z.number() }),
  "CSS pixels from the element's top left corner.",
).meta({ id: "at" });
const modifiers = may(
  z.array(z.enum(["Alt", "Control", "ControlOrMeta", "Meta", "Shift"])).min(1),
  "Keys to hold during the click.",
).meta({ id: "modifiers" });
const typed = words.describe("The text to enter. ${NAME} reads a secret from the environment.");

/** What an action's definition builds its schema from. */
export const schemaParts = { z, may, words, milliseconds, reference, at, modifiers, typed, picture, shot };
type Parts = typeof schemaParts;
// An interface, so that declaration files refer to it by name.
export interface SchemaParts extends Parts {}

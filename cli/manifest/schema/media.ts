import { z } from "zod";
import { may } from "./values.js";

/** Keys of a chapter, and of manual.yaml for every chapter. */
export const media = {
  pictures: may(
    z.enum(["steps", "screenshots"]),
    "`steps` adds a picture to every numbered step. Default: screenshots, which has only those of `screenshot` steps.",
  ),
  video: may(z.boolean(), "Builds a captioned video of the steps."),
  walkthrough: may(z.boolean(), "Builds a page in which the reader clicks through the screens."),
  tour: may(z.boolean(), "Builds a tour that points at the real controls, inside the app."),
};

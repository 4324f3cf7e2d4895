import { z } from "zod";
import { reference } from "./target.js";
import { may, words } from "./values.js";

const clipTarget = reference
  .extend({ padding: may(z.number().min(0).max(2000), "CSS pixels to keep around the element.") })
  .meta({ id: "clipTarget" });
const rectangle = z.strictObject({
  x: z.number().min(0),
  y: z.number().min(0),
  width: z.number().positive(),
  height: z.number().positive(),
});

export const label = may(
  words,
  "Corrects the element's name in sentences, legends and alt text. Alone in an annotation, it also finds the element.",
).meta({ id: "label" });

export const annotation = z.strictObject({
  ...reference.shape,
  label,
  key: may(z.string().min(1), "Lets prose cite the legend, as {{legend.KEY}}."),
  legend: may(words, "What the legend says. Default: the label on screen."),
  arrow: may(z.boolean(), "Draws an arrow beside the ring."),
});
export type Annotation = z.infer<typeof annotation>;

export const redaction = z
  .strictObject({
    ...reference.shape,
    value: may(z.string().min(1), "Text to redact wherever it shows. May be ${NAME}."),
    pattern: may(z.string().min(1), "A regular expression for text to redact."),
    style: may(z.enum(["cover", "replace", "blur"]), "Default: cover. Blur is not for secrets."),
    replace: may(words, "Text to show in place of the secret."),
    optional: may(z.boolean(), "In manual.yaml: the element need not show in any chapter."),
  })
  .meta({ id: "redaction", description: "Names an element, a value or a pattern." });
export type Redaction = z.infer<typeof redaction>;

export const picture = {
  name: may(z.string(), "The picture's file name, unique in the manual. Default: <id>-NN."),
  caption: may(words, "Shown below the picture."),
};

export const shot = {
  ...picture,
  fullPage: may(z.boolean(), "Captures the whole page, not only the window."),
  clip: may(
    z.union([clipTarget, z.array(clipTarget).min(1), rectangle]),
    "Crops to an element, to several, or to a rectangle in CSS pixels.",
  ),
  annotate: may(z.array(annotation), "Elements to ring and letter, each with a line in the legend."),
  redact: may(z.array(redaction), "Secrets to remove. An entry that matches nothing fails the chapter."),
  hide: may(z.array(reference), "Elements to leave out. An entry that matches nothing fails the chapter."),
  reveal: may(z.array(reference), "Elements in which a key or token is shown on purpose."),
};

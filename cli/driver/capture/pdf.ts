import { area, intersection } from "../../record/boxes.js";
import type { Box } from "../../report/problem.js";
import { failStep, type StepContext } from "../session/context.js";
import { measure } from "../targets/locate.js";

const WHY = "Headless Chromium has no PDF viewer, and nothing in a PDF could be redacted.";
const REMEDY = "Show the document with an `image` step";

export function failInPdfWindow(): never {
  failStep(
    "PDF_NOT_SHOWN",
    `The window was sent to a PDF. ${WHY} ${REMEDY}, and go on with \`goto\` or in the main window.`,
  );
}

/** An embedded PDF would be an empty rectangle or an error message. Call it with `hide` and `redact` applied. */
export async function refuseEmbeddedPdf({ bridge, downloads }: StepContext, crop: Box): Promise<void> {
  const embedded = await bridge.eachFrame(async (frame) => {
    const ids = await bridge.call(frame, "embeddedPdfs", [...downloads.pdfs]);
    return measure(
      bridge,
      ids.map((id) => ({ frame, id })),
    );
  });
  if (embedded.flat().some(({ state, shown }) => state === "visible" && area(intersection(shown, crop)) > 0))
    failStep(
      "PDF_NOT_SHOWN",
      `The picture would hold an embedded PDF. ${WHY} ${REMEDY}, and \`hide\` the frame or clip it out.`,
    );
}

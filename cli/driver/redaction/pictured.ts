import type { Contents } from "../../injected/capture/contents.js";
import { KEY_SHAPES } from "../../secrets/credentials.js";
import type { StepContext } from "../session/context.js";

/** Notes the text that a picture shows, and warns of what may be a secret in it. */
export function reportSecrets(context: StepContext, contents: Contents[]): void {
  const text = contents.map((each) => each.text).join("\n");
  const open = context.secrets.scrub(text);
  const [kind] = KEY_SHAPES.find(([, shape]) => shape.test(open)) ?? [];
  if (kind)
    context.warn(
      "SECRET_SUSPECTED",
      `The picture shows something shaped like ${kind}. If it is a secret, add it to \`redact\`.`,
    );
  context.redactor.remember(context.planned, text);
}

import type { Contents } from "../../injected/capture/contents.js";
import type { StepContext } from "../session/context.js";

export function reportBrowserWords(context: StepContext, contents: Contents[]): void {
  const types = [...new Set(contents.flatMap(({ browserWorded }) => browserWorded))];
  const { locale } = context.edition;
  if (types.length === 0 || /^en\b/.test(locale)) return;
  context.warn(
    "BROWSER_LANGUAGE",
    `The picture shows the browser's own words in a ${types.join(" field and a ")} field, and they are not in ${locale} as a reader's would be. Fill an empty date before the picture, or leave the field out with \`clip\` or \`hide\`.`,
  );
}

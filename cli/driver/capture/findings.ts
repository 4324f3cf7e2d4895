import type { Contents } from "../../injected/capture/contents.js";
import { area, intersection } from "../../record/boxes.js";
import type { Box } from "../../report/problem.js";
import { writeTarget } from "../../report/text.js";
import { errorPageReason } from "../actions/navigation.js";
import { reportSecrets } from "../redaction/pictured.js";
import { failStep, type StepContext } from "../session/context.js";
import { measure, toWindowBoxes } from "../targets/locate.js";

const FONTS: [script: RegExp, font: string][] = [
  [
    /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Bopomofo}]/u,
    "Noto Sans CJK (on Debian and Ubuntu: fonts-noto-cjk)",
  ],
  [/\p{Extended_Pictographic}/u, "Noto Color Emoji (on Debian and Ubuntu: fonts-noto-color-emoji)"],
  [/./u, "the Noto font for that script (on Debian and Ubuntu: fonts-noto-core)"],
];

/** What each frame shows of `crop`, with boxes in the window's coordinates. */
export async function readContents(context: StepContext, crop: Box): Promise<Contents[]> {
  const { bridge } = context;
  const all = await bridge.eachFrame(async (frame): Promise<Contents[]> => {
    const owner = await bridge.ownerOf(frame);
    if (!owner) return [await bridge.call(frame, "contents", crop)];
    const [outer] = await measure(bridge, [owner]);
    if (outer?.state !== "seen" || area(intersection(outer.shown, crop)) === 0) return [];
    const fault = errorPageReason(context, frame);
    if (fault)
      failStep(
        "HTTP_ERROR",
        `A frame in the picture shows an error page: ${fault}. Mock it, or \`hide\` the frame.`,
      );
    const inner = await bridge.call(frame, "contents", { x: 0, y: 0, width: 1e6, height: 1e6 });
    return [{ ...inner, lines: await toWindowBoxes(bridge, frame, inner.lines) }];
  });
  return all.flat();
}

/** Warns of what a picture shows that its author may not have meant. */
export function reportContents(context: StepContext, contents: Contents[]): void {
  reportSecrets(context, contents);

  const missing = [...new Set(contents.flatMap((each) => each.missing))];
  const [, font] = FONTS.find(([script]) => missing.some((character) => script.test(character))) ?? [];
  if (font) {
    const codes = missing
      .slice(0, 5)
      .map((each) => `${each} (U+${each.codePointAt(0)?.toString(16).toUpperCase()})`);
    context.warn(
      "GLYPHS_MISSING",
      `No installed font has a glyph for ${codes.join(", ")}, so the picture shows boxes. Install ${font}.`,
    );
  }

  const [busy] = contents.flatMap(({ indicators }) => indicators.filter((sign) => sign.kind === "busy"));
  const [request] = contents.flatMap(({ unanswered }) => unanswered);
  const advice = "If the picture needs it, add a `waitFor` for what it brings, or raise `timeout`.";
  if (busy && !context.time.showsSpinner)
    context.warn("PAGE_BUSY", `The picture shows ${busy.label}, which was still loading. ${advice}`);
  else if (request)
    context.warn("PAGE_BUSY", `The picture was taken with no answer yet to ${request}. ${advice}`);
}

export async function reportUnsteady(context: StepContext, region: Box): Promise<void> {
  const { bridge } = context;
  const id = await bridge.call(bridge.main, "elementIn", region);
  const found = id === undefined ? [] : await measure(bridge, [{ frame: bridge.main, id }]);
  const [seen] = await context.inspector.describe(bridge, found);
  const name = seen ? writeTarget(seen.target) : "A part of the page";
  context.warn(
    "PICTURE_UNSTEADY",
    `${name} does not hold still, so this picture will differ from run to run. Add it to \`hide\` or \`redact\`.`,
  );
}

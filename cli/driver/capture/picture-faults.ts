import type { Contents } from "../../injected/capture/contents.js";
import type { AllowableCode } from "../../manifest/allow.js";
import { allowAdvice } from "../health/app-health.js";
import { failStep, type StepContext, StepFailure } from "../session/context.js";

const FONTS: [script: RegExp, font: string][] = [
  [
    /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Bopomofo}]/u,
    "Noto Sans CJK (on Debian and Ubuntu: fonts-noto-cjk)",
  ],
  [/\p{Extended_Pictographic}/u, "Noto Color Emoji (on Debian and Ubuntu: fonts-noto-color-emoji)"],
  [/./u, "the Noto font for that script (on Debian and Ubuntu: fonts-noto-core)"],
];
/** These often stay open without an answer. */
const OPEN_BY_DESIGN = /^(WebSocket|EventSource|Stream) |\b(long[-_]?)?poll(ing)?\b|\bcomet\b/i;
const WAIT_LONGER = "If the app is only slow, raise `timeout`.";

function isAllowed({ planned }: StepContext, code: AllowableCode): boolean {
  return planned.step.allow?.includes(code) ?? false;
}

/** Fails for what is broken or unfinished in a picture. */
export function checkPictureContents(context: StepContext, contents: Contents[]): void {
  checkDrawn(context, contents);
  if (!context.health.allows("PAGE_BUSY")) checkLoading(context, contents);
}

/** Fails for an image, an icon or a letter that could not be drawn. */
export function checkDrawn(context: StepContext, contents: Contents[]): void {
  const all = (key: "brokenImages" | "missingIconFonts" | "missing"): string[] => [
    ...new Set(contents.flatMap((each) => each[key])),
  ];
  const refuse = (code: AllowableCode, message: string): void => {
    if (!isAllowed(context, code)) failStep(code, `${message} ${allowAdvice(code)}`);
  };
  const [[image], [iconFont], glyphs] = [all("brokenImages"), all("missingIconFonts"), all("missing")];
  if (image !== undefined)
    refuse(
      "IMAGE_BROKEN",
      `The image ${image} did not load, and is in the picture. Mock it, or \`hide\` it.`,
    );
  if (iconFont !== undefined)
    refuse(
      "ICONS_MISSING",
      `The icon font ${iconFont} did not load, so the picture shows names, boxes or gaps for its icons. Make it reachable, or mock it.`,
    );
  const [, font] = FONTS.find(([script]) => glyphs.some((character) => script.test(character))) ?? [];
  if (font) {
    const codes = glyphs
      .slice(0, 5)
      .map((each) => `${each} (U+${each.codePointAt(0)?.toString(16).toUpperCase()})`);
    refuse(
      "GLYPHS_MISSING",
      `No installed font has a glyph for ${codes.join(", ")}, so the picture shows boxes. Install ${font}.`,
    );
  }
}

function checkLoading(context: StepContext, contents: Contents[]): void {
  const { time, health } = context;
  const [loading] = contents.flatMap((each) => each.loading);
  const [doubtful] = contents.flatMap(({ indicators }) => indicators.filter(({ kind }) => kind === "busy"));
  if (loading !== undefined && !time.showsSpinner)
    failStep(
      "PAGE_BUSY",
      `The picture would show ${loading}, which never finished loading. ${WAIT_LONGER} ${allowAdvice("PAGE_BUSY")}`,
    );
  if (doubtful && !time.showsSpinner)
    context.warn(
      "PAGE_BUSY",
      `The picture shows ${doubtful.label}, which may still be loading. ${allowAdvice("PAGE_BUSY")}`,
    );

  const unanswered = contents
    .flatMap((each) => each.unanswered)
    .filter((each) => time.polls.isDoubtful(each));
  const lost = health.isComparable() ? unanswered.filter((each) => time.polls.isNewlySilent(each)) : [];
  const [request] = [...lost, ...unanswered].filter((each) => !OPEN_BY_DESIGN.test(each));
  if (request !== undefined && lost.includes(request)) {
    const problem = health.regression("PAGE_BUSY", `${request} got no answer within \`timeout\``);
    if (problem.severity === "error") throw new StepFailure(problem);
    context.warn(problem.code, problem.message);
  } else if (request ?? lost[0]) {
    const message = `The picture was taken with no answer to ${request ?? lost[0]}, and nothing in it shows as loading. ${WAIT_LONGER}`;
    context.warn("PAGE_BUSY", message);
  }
}

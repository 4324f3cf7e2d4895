import type { Element } from "hast";
import { h } from "hastscript";
import sharp from "sharp";
import { fillsField } from "../../manifest/media.js";
import { hashContent } from "../../record/hash.js";
import type { StepFrame } from "../../record/record.js";
import type { Box } from "../../report/problem.js";
import { asset, dataUrl, embeddedFont, htmlPage, themeProperties } from "../html/shell.js";
import { runElements } from "../media/runs.js";
import { mainFrame } from "../media/step-pictures.js";
import { closingWords, type Storyboard, type StoryStep } from "../media/storyboard.js";
import { joinRuns } from "../media/text.js";
import { framePng } from "../picture.js";
import { phrase } from "../sentences/index.js";

const WIDEST_SCREEN = 2000;
const POLICY =
  "default-src 'none'; img-src data:; font-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

interface Slide {
  frame: StepFrame;
  /** Absent on the last slide, which shows the outcome. */
  step?: StoryStep;
}

/** One page that holds all it needs, in which the reader clicks through the chapter's screens. */
export async function writeWalkthrough(story: Storyboard): Promise<string> {
  const { title, sentences } = story;
  const slides = listSlides(story);
  const screens = new Map(slides.map(({ frame }) => [hashContent(framePng(frame)), frame]));
  const images = await Promise.all([...screens].map(([id, frame]) => screenElement(id, frame)));
  const head = [
    h("meta", { httpEquiv: "Content-Security-Policy", content: POLICY }),
    h(
      "style",
      (await embeddedFont(story)) + (await themeProperties(story)) + (await asset("walkthrough.css")),
    ),
  ];
  const button = (id: string, label: string): Element => h("button", { id, type: "button" }, label);
  return htmlPage(story, title, head, [
    h("main", [
      h("div#stage", h("div#screen", images, h("div#goal"), h("button#spot", { type: "button" }))),
      h("div#bar", [
        h("progress", { max: Math.max(1, slides.length - 1), value: 0, ariaHidden: "true" }),
        h("div#words", [
          h("h1", title),
          h(
            "div",
            { ariaLive: "polite" },
            slides.map((slide, index) => slideElement(story, slide, index)),
          ),
        ]),
        h(
          "nav",
          button("previous", sentences.previousStep),
          button("next", sentences.nextStep),
          button("again", sentences.startAgain),
        ),
      ]),
    ]),
    h("script", await asset("walkthrough.js")),
  ]);
}

/** A slide for each click. A field is shown with its value in it, and a step without a frame keeps the screen before it. */
function listSlides({ steps, frames }: Storyboard): Slide[] {
  const unmarked = (frame?: StepFrame): StepFrame[] => (frame ? [{ ...frame, box: undefined }] : []);
  const slides: Slide[] = [];
  for (const step of steps) {
    const shown = step.sources.flatMap((source) => {
      const clicks = source.record.frames?.filter(({ point }) => point) ?? [];
      if (clicks.length > (fillsField(source.step) ? 1 : 0)) return clicks;
      return mainFrame(source) ?? [];
    });
    const own = shown.length > 0 ? shown : unmarked(slides.at(-1)?.frame ?? frames[0]);
    slides.push(...own.map((frame) => ({ frame, step })));
  }
  return [...slides, ...unmarked(frames.at(-1)).map((frame) => ({ frame }))];
}

async function screenElement(id: string, frame: StepFrame): Promise<Element> {
  const image = sharp(framePng(frame)).resize({ width: WIDEST_SCREEN, withoutEnlargement: true });
  const webp = await image.webp({ quality: 88, effort: 2, smartSubsample: true }).toBuffer();
  const { width, height } = frame;
  return h("img", { dataScreen: id, src: dataUrl("image/webp", webp), alt: "", width, height, hidden: true });
}

function slideElement(story: Storyboard, { frame, step }: Slide, index: number): Element {
  const edges = (box?: Box): string | undefined => box && [box.x, box.y, box.width, box.height].join();
  const sentence = step?.sentence ?? closingWords(story);
  const count =
    step && `${phrase(story.sentences.step, { value: String(step.number) })} / ${story.steps.length}`;
  const properties = {
    dataScreen: hashContent(framePng(frame)),
    dataSpot: edges(frame.box),
    dataGoal: frame.box && edges(frame.goal),
    dataLabel: joinRuns(sentence),
    hidden: index > 0,
  };
  return h("section", properties, [
    h("p.sentence", count && h("span.count", count), count && " ", runElements(sentence)),
    ...(step?.notes ?? []).map(({ kind, title, text }) =>
      h("p.remark", { class: kind }, h("strong", title), " ", runElements(text)),
    ),
  ]);
}

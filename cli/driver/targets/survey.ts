import type { ControlFacts } from "../../injected/survey/controls.js";
import type { OverlayFacts } from "../../injected/survey/overlay.js";
import type { PageFacts } from "../../injected/survey/survey.js";
import type { Shape } from "../../secrets/disclose.js";
import type { SessionState } from "../session/context.js";
import type { ElementRef, PageBridge } from "../window/page-bridge.js";

/** An element of one survey. `frame` is its frame's place among the window's. */
export interface SurveyedElement {
  id: number;
  frame: number;
}

export type SurveyedControl = ControlFacts & SurveyedElement;
export type Overlay = OverlayFacts & SurveyedElement;

/** A screen as `explore` needs it. Frames of other sites are not part of it. */
export interface Survey extends Omit<PageFacts, "controls" | "overlay"> {
  url: string;
  controls: SurveyedControl[];
  overlay?: Overlay;
}

export const SURVEY = {
  controls: { kind: "ours", area: "ours", family: "ours", place: "ours" },
  overlay: { kind: "ours" },
} satisfies Shape<Survey>;

/** What it gives still holds secrets. */
export async function surveyPage(
  { redactor, network }: SessionState,
  bridge: PageBridge,
  before?: Survey,
): Promise<Survey> {
  await redactor.learnSecrets(bridge);
  const known = before?.controls.map(({ family, name }) => `${family} ${name}`);
  const frames = bridge.frames();
  const pages = await bridge.eachFrame(async (frame) => {
    if (frame !== bridge.main && !network.inApp(frame.url()) && frame.url() !== "about:srcdoc") return [];
    const facts = await bridge.call(frame, "survey", known);
    const inFrame = <Part>(part: Part) => ({ ...part, frame: frames.indexOf(frame) });
    return [
      { ...facts, controls: facts.controls.map(inFrame), overlay: facts.overlay && inFrame(facts.overlay) },
    ];
  });
  const [main, ...inner] = pages.flat() as [Omit<Survey, "url">, ...Omit<Survey, "url">[]];
  // A frame cannot tell that it is in a dialog or behind one.
  const parts = main.overlay?.kind === "dialog" ? [main] : [main, ...inner];
  return {
    ...main,
    url: bridge.page.url(),
    controls: parts.flatMap(({ controls }) => controls),
    headings: parts.flatMap(({ headings }) => headings),
    captions: parts.flatMap(({ captions }) => captions),
    overlay: parts.find(({ overlay }) => overlay)?.overlay,
  };
}

export function toElementRefs(bridge: PageBridge, elements: SurveyedElement[]): ElementRef[] {
  return elements.map(({ id, frame }) => ({ id, frame: bridge.frames()[frame] ?? bridge.main }));
}

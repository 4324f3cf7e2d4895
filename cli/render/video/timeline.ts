import stringWidth from "string-width";
import { isKind, typesText } from "../../manifest/actions/index.js";
import { fillsField } from "../../manifest/media.js";
import { centre, type Point } from "../../record/boxes.js";
import { hashContent } from "../../record/hash.js";
import type { StepFrame } from "../../record/record.js";
import type { Box } from "../../report/problem.js";
import { textDirection } from "../document/direction.js";
import { clamp } from "../marks/geometry.js";
import { closingWords, type Storyboard, type StoryStep } from "../media/storyboard.js";
import { joinRuns, type TextRun } from "../media/text.js";
import { framePng } from "../picture.js";
import type { PerformedStep } from "../procedure/index.js";
import { Camera } from "./camera.js";
import { type Film, isStill, type Scene } from "./scene.js";

export const FRAME_RATE = 25;
const SECONDS = { glide: 0.8, aim: 0.24, click: 0.4, fade: 0.2, widen: 0.56, look: 0.56, letter: 0.07 };
/** Subtitling guides allow 17 letters a second. The viewer also has the screen to watch. A Han character counts as two. */
const LETTERS_A_SECOND = 15;

export interface Caption {
  text: TextRun[];
  /** Of the step. */
  number?: number;
  start: number;
  end: number;
}

export interface Timeline {
  film: Film;
  /** The title first, and the outcome last. */
  captions: Caption[];
  /** The picture of each of the film's screens. */
  pictures: Uint8Array[];
}

export function readingTime(text: TextRun[]): number {
  return Math.max(2, 0.8 + stringWidth(joinRuns(text)) / LETTERS_A_SECOND);
}

/** Plans a chapter's video. It needs at least one frame. */
export function planVideo(story: Storyboard): Timeline {
  const [first, last] = [story.frames[0], story.frames.at(-1)] as [StepFrame, StepFrame];
  const planner = new Planner(story, first);
  planner.tell([{ text: story.title }], undefined, () => planner.title());
  for (const step of story.steps) planner.tell(step.sentence, step.number, () => planner.step(step));
  planner.tell(closingWords(story), undefined, () => planner.finish(last));
  return planner.timeline();
}

class Planner {
  private readonly camera: Camera;
  private readonly scenes: Scene[] = [];
  private readonly captions: Caption[] = [];
  private readonly screens = new Map<string, StepFrame>();
  private frameCount = 0;
  private shown: StepFrame | undefined;
  private view: Box;
  private pointer: Point | undefined;

  constructor(
    private readonly story: Storyboard,
    private readonly first: StepFrame,
  ) {
    this.camera = new Camera(first);
    this.view = this.camera.whole(first);
  }

  timeline(): Timeline {
    const { accent, edition } = this.story;
    const frames = [...this.screens.values()];
    const screens = frames.map(({ width, height }) => ({ width, height }));
    const { stage, zoom } = this.camera;
    const film = { stage, zoom, screens, scenes: this.scenes, accent, touch: !!edition.touch };
    return { film, captions: this.captions, pictures: frames.map(framePng) };
  }

  /** Keeps a caption up while `play` adds its scenes, and then for as long as it takes to read. */
  tell(text: TextRun[], number: number | undefined, play: () => void): void {
    const [start, firstScene] = [this.frameCount / FRAME_RATE, this.scenes.length];
    play();
    const lacking = Math.ceil((start + readingTime(text)) * FRAME_RATE - this.frameCount);
    // The time goes where the pointer waits on the control, since the sentence is about that.
    const own = this.scenes.slice(firstScene);
    const waiting = own.find((scene) => scene.rings && isStill(scene)) ?? own.at(-1);
    if (waiting && lacking > 0) {
      waiting.seconds += lacking / FRAME_RATE;
      this.frameCount += lacking;
    }
    this.captions.push({ text, number, start, end: this.frameCount / FRAME_RATE });
  }

  title(): void {
    this.add(SECONDS.look);
  }

  step({ sources, result }: StoryStep): void {
    for (const source of sources) this.perform(source);
    this.show(result ?? this.shown ?? this.first);
    // What a click brings about may be anywhere on the screen.
    if (!sources.every(({ step }) => fillsField(step))) this.widen();
    this.add(SECONDS.look);
  }

  finish(last: StepFrame): void {
    this.pointer = undefined;
    this.show(last);
    this.widen();
    this.add(2);
  }

  private perform({ step, record }: PerformedStep): void {
    const frames = record.frames ?? [];
    const after = frames.find(({ moment }) => moment === "after");
    const aimed = frames.filter(({ moment, box }) => moment === "before" && box);
    const clicks = isKind(step, "operate", "support") && !("key" in step);
    for (const frame of aimed) this.operate(frame, clicks);
    if (aimed.length === 0 && after && !typesText(step)) this.operate(after, false);
    if (!after) return;
    if (typesText(step) && after.box && !record.method) this.type(after, after.box, record.value);
    this.show(after);
  }

  private operate(frame: StepFrame, clicks: boolean): void {
    const { box, goal } = frame;
    if (!box) return;
    this.show(frame);
    const rings = goal ? [box, goal] : [box];
    // In a field, the pointer keeps clear of where the text will be.
    const aside = {
      x: box.x + box.width * (this.story.direction === "rtl" ? 0.2 : 0.8),
      y: box.y + box.height * 0.7,
    };
    this.pointer ??= centre(this.view);
    this.move(SECONDS.glide, this.camera.closeOn(frame, rings, this.view), frame.point ?? aside);
    this.add(SECONDS.aim, { rings });
    if (clicks) this.add(SECONDS.click, { rings, click: true });
    if (goal) this.move(SECONDS.glide, this.view, centre(goal), { rings });
  }

  private type(filled: StepFrame, box: Box, value = "••••••••"): void {
    // Until the text is whole, the rest of the screen stays as it was, unless the field has moved.
    if (JSON.stringify(this.shown?.box) !== JSON.stringify(box)) {
      this.shown = filled;
      this.view = this.camera.closeOn(filled, [box], this.view);
    }
    const backwards = textDirection(value, "ltr") === "rtl";
    const typing = { filled: this.screenNumber(filled), box, backwards };
    this.add(clamp(value.length * SECONDS.letter, 0.5, 2.4), { typing, rings: [box] });
  }

  private show(frame: StepFrame): void {
    const { shown } = this;
    this.shown = frame;
    if (shown?.width !== frame.width || shown.height !== frame.height) {
      this.view = this.camera.whole(frame);
      this.pointer = undefined;
      return;
    }
    const from = this.scenes.at(-1)?.typing ? undefined : this.screenNumber(shown);
    if (from !== undefined && from !== this.screenNumber(frame)) this.add(SECONDS.fade, { fadesFrom: from });
  }

  private widen(): void {
    const whole = this.camera.whole(this.shown ?? this.first);
    if (whole.width !== this.view.width) this.move(SECONDS.widen, whole, this.pointer);
  }

  private move(seconds: number, view: Box, to: Point | undefined, more: Partial<Scene> = {}): void {
    this.add(seconds, { ...more, view: [this.view, view], pointer: to && [this.pointer ?? to, to] });
    this.view = view;
    this.pointer = to;
  }

  private add(seconds: number, more: Partial<Scene> = {}): void {
    const { view, pointer, shown } = this;
    const frames = Math.round(seconds * FRAME_RATE);
    this.frameCount += frames;
    this.scenes.push({
      seconds: frames / FRAME_RATE,
      caption: this.captions.length,
      screen: shown && this.screenNumber(shown),
      view: [view, view],
      pointer: pointer && [pointer, pointer],
      ...more,
    });
  }

  private screenNumber(frame: StepFrame): number {
    const hash = hashContent(framePng(frame));
    this.screens.set(hash, frame);
    return [...this.screens.keys()].indexOf(hash);
  }
}

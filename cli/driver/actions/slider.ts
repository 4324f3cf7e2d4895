import type { SliderState } from "../../injected/input/sliders.js";
import { significant } from "../../injected/input/text-match.js";
import { writeTarget } from "../../report/text.js";
import { failStep, type StepContext } from "../session/context.js";
import type { Match } from "../targets/locate.js";
import { failDisabled } from "../targets/problems.js";
import { ownTarget } from "../targets/resolve.js";
import type { ElementRef } from "../window/page-bridge.js";

const MAX_PRESSES = 2000;
/** Keys that move a slider, each pair with the larger step first. Some vertical sliders take only the last pair. */
const KEY_PAIRS = [
  ["PageUp", "PageDown"],
  ["ArrowRight", "ArrowLeft"],
  ["ArrowUp", "ArrowDown"],
] as const;

export type Slider = SliderState & ElementRef;

export async function readSlider(
  { bridge }: StepContext,
  { frame, id }: ElementRef,
): Promise<Slider | undefined> {
  const state = await bridge.call(frame, "slider", id);
  return state && { ...state, frame };
}

function toNumber(text: string): number {
  return text.trim() === "" ? Number.NaN : Number(text.replace(/,(?=\d\d?$)/, "."));
}

function isAt({ value, text: shown }: Slider, text: string): boolean {
  const wanted = toNumber(text);
  if (Number.isNaN(wanted)) return shown !== undefined && significant(shown) === significant(text);
  return Math.abs(value - wanted) < 1e-9;
}

/** `text` is a number, or the words that the slider has for a value. */
export async function setSlider(
  context: StepContext,
  element: Match,
  slider: Slider,
  text: string,
): Promise<void> {
  const { min = Number.NEGATIVE_INFINITY, max = Number.POSITIVE_INFINITY } = slider;
  const wanted = toNumber(text);
  const name = writeTarget(ownTarget(context).target);
  if (slider.disabled) await failDisabled(context, ownTarget(context));
  if (wanted < min || wanted > max)
    failStep("ACTION_FAILED", `${name} goes from ${min} to ${max}, so it cannot be ${text}.`, ["text"]);
  if (Number.isNaN(wanted) && slider.text === undefined)
    failStep("ACTION_FAILED", `${name} is a slider, which takes a number such as ${slider.value}.`, ["text"]);
  context.record.method = "slider";
  await context.act({ ...slider, box: element.box });
  await context.bridge.call(slider.frame, "focus", slider.id);
  if (Number.isNaN(wanted)) await stepToWords(context, slider, text);
  else if (slider.native) await context.bridge.call(slider.frame, "setPicked", slider.id, String(wanted));
  else await stepToNumber(context, slider, wanted);
}

async function press(context: StepContext, slider: Slider, key: string, times = 1): Promise<Slider> {
  for (let count = 0; count < times; count++) await context.bridge.page.keyboard.press(key);
  await context.time.tick(20);
  return (await readSlider(context, slider)) ?? slider;
}

/** Keys are exact where the pointer is not. Their direction and step are measured, as both differ between sliders. */
async function stepToNumber(context: StepContext, slider: Slider, wanted: number): Promise<void> {
  let now = slider;
  for (const [up, down] of KEY_PAIRS) {
    if (isAt(now, String(wanted))) return;
    // At its end a slider moves only one way.
    for (const [key, opposite] of wanted > now.value
      ? [[up, down] as const, [down, up] as const]
      : [[down, up] as const, [up, down] as const]) {
      const before = now.value;
      now = await press(context, now, key);
      if (now.value === before) continue;
      let [toward, away, step] = [key, opposite, now.value - before];
      // The first step may have been cut short by an end, or by a value that lay between two steps.
      for (let round = 0; round < 4; round++) {
        const steps = Math.round((wanted - now.value) / step);
        if (steps === 0) break;
        if (steps < 0) [toward, away] = [away, toward];
        const [from, times] = [now.value, round === 0 ? 1 : Math.min(Math.abs(steps), MAX_PRESSES)];
        now = await press(context, now, toward, times);
        if (now.value === from) break;
        step = (now.value - from) / times;
      }
      break;
    }
  }
}

async function stepToWords(context: StepContext, slider: Slider, text: string): Promise<void> {
  let now = slider;
  for (const key of KEY_PAIRS.slice(1).flat()) {
    for (let count = 0; count < MAX_PRESSES; count++) {
      if (isAt(now, text)) return;
      const before = now.value;
      now = await press(context, now, key);
      if (now.value === before) break;
    }
  }
}

export async function sliderFault(
  context: StepContext,
  slider: Slider,
  text: string,
): Promise<string | undefined> {
  const now = await readSlider(context, slider);
  if (!now || isAt(now, text)) return undefined;
  const name = writeTarget(ownTarget(context).target);
  const shown = Number.isNaN(toNumber(text)) ? JSON.stringify(now.text) : now.value;
  return `${name} stands at ${shown}, not at ${text}. Choose a value that the slider stops at. If the arrow keys do not move it, use \`drag\`.`;
}

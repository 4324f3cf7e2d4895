import type { Browser } from "playwright";
import sharp from "sharp";
import { command } from "../../report/next.js";
import { fail } from "../../report/problem.js";
import type { Storyboard } from "../media/storyboard.js";
import { withDrawingPage } from "./drawing-page.js";
import { FRAME_RATE, planVideo } from "./timeline.js";
import { writeVtt } from "./vtt.js";

const GIF = { width: 800, frameRate: 12.5 };

/** The MP4 file and its captions. */
export async function writeVideo(story: Storyboard, browser: Browser): Promise<[Uint8Array, string]> {
  const timeline = planVideo(story);
  const mp4 = await withDrawingPage(browser, story, timeline, (page) =>
    page.evaluate(({ film, rate }) => window.manualwrightVideo.encode(film, rate), {
      film: timeline.film,
      rate: FRAME_RATE,
    }),
  );
  if (mp4 === undefined) {
    fail(
      "VIDEO_UNSUPPORTED",
      `This browser (Chromium ${browser.version()}) cannot encode H.264, so the video of "${story.id}" was not made. Install Playwright's Chromium, or name Chrome or Edge in MANUALWRIGHT_BROWSER. A GIF needs no encoder.`,
      {
        chapter: story.id,
        next: [command("playwright", "install", "chromium"), command("build", "--to", "gif")],
      },
    );
  }
  return [Buffer.from(mp4, "base64"), writeVtt(timeline.captions)];
}

/** The steps and the outcome as a loop. It cuts where the video zooms or fades, since each such frame would be stored whole. */
export async function writeGif(story: Storyboard, browser: Browser): Promise<Uint8Array> {
  const timeline = planVideo(story);
  const scenes = timeline.film.scenes
    .filter(({ screen, fadesFrom }) => screen !== undefined && fadesFrom === undefined)
    .map((scene) => ({ ...scene, view: [scene.view[1], scene.view[1]] as typeof scene.view }));
  const stills = await withDrawingPage(browser, story, timeline, (page) =>
    page.evaluate(
      ({ film, width, frameRate }) => window.manualwrightVideo.drawStills(film, frameRate, width),
      {
        film: { ...timeline.film, scenes },
        ...GIF,
      },
    ),
  );
  const pictures = stills.map(({ png }) => Buffer.from(png, "base64"));
  const delay = stills.map(({ seconds }) => Math.min(65_000, Math.round(seconds * 1000)));
  return sharp(pictures, { join: { animated: true }, limitInputPixels: false })
    .gif({ delay, loop: 0, dither: 0, effort: 3, interFrameMaxError: 2, interPaletteMaxError: 0 })
    .toBuffer();
}

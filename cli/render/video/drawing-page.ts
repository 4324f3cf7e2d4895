import { h } from "hastscript";
import type { Browser, Page } from "playwright";
import { manualTitle } from "../document/contents.js";
import { asset, embeddedFont, htmlPage, themeProperties } from "../html/shell.js";
import { runElements } from "../media/runs.js";
import type { Storyboard } from "../media/storyboard.js";
import type { TextRun } from "../media/text.js";
import type { Timeline } from "./timeline.js";

/** WebCodecs needs a secure origin. Every request is answered here, and none reaches the network. */
const ORIGIN = "https://video.manualwright.invalid";
/** Of a long text that is typed, a caption shows the beginning. */
const MAX_CODE_LINES = 3;

/** Does `work` in a page that can draw the timeline. The captions are set as HTML, which knows every script and direction. */
export async function withDrawingPage<Result>(
  browser: Browser,
  story: Storyboard,
  timeline: Timeline,
  work: (page: Page) => Promise<Result>,
): Promise<Result> {
  const { film, pictures } = timeline;
  const files = new Map<string, string | Uint8Array>(pictures.map((png, index) => [`/screen/${index}`, png]));
  files.set("/", await captionsPage(story, timeline));
  const page = await browser.newPage({ viewport: film.stage });
  try {
    await page.route("**", (route) => {
      const body = files.get(new URL(route.request().url()).pathname);
      if (body === undefined) return route.abort();
      const contentType = typeof body === "string" ? "text/html" : "image/png";
      return route.fulfill({ body: Buffer.from(body), contentType });
    });
    await page.goto(ORIGIN, { timeout: 0 });
    await page.evaluate(() => window.manualwrightVideo.layOutCaptions());
    files.set("/captions", await page.screenshot({ fullPage: true, timeout: 0 }));
    return await work(page);
  } finally {
    await page.close().catch(() => {});
  }
}

async function captionsPage(story: Storyboard, { film, captions }: Timeline): Promise<string> {
  const [title, ...others] = captions;
  const style = (await embeddedFont(story)) + (await themeProperties(story)) + (await asset("video.css"));
  return htmlPage(
    story,
    story.title,
    [h("style", style)],
    [
      h("section.title", { style: `min-height:${film.stage.height}px` }, [
        h("p", manualTitle(story.project, story.edition)),
        h("h1", runElements(title?.text ?? [])),
      ]),
      ...others.map(({ number, text }) =>
        h(
          "section.caption",
          number === undefined ? undefined : h("span.number", String(number)),
          h("p", runElements(text.map(shortened))),
        ),
      ),
      h("script", await asset("video.js")),
    ],
  );
}

function shortened(run: TextRun): TextRun {
  const lines = run.text.split("\n");
  return lines.length > MAX_CODE_LINES
    ? { ...run, text: `${lines.slice(0, MAX_CODE_LINES).join("\n")} …` }
    : run;
}

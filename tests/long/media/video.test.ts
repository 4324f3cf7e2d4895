import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { ALL_FORMATS, BufferSource, Input } from "mediabunny";
import sharp from "sharp";
import { afterAll, expect, test } from "vitest";
import { launchBrowser } from "../../../cli/driver/browser/index.js";
import { writeVideo } from "../../../cli/render/video/index.js";
import { ODD, ringIn, STEPS, shop, shopProject, WITH_PASSWORD } from "../../media/shop.js";
import { serve } from "../../support/project.js";

const app = await shop();
const steps = [STEPS[0], { ...STEPS[1], text: ODD.slice(0, 10) }, STEPS[2], ...STEPS.slice(4, 7)];
const manual = await shopProject(app.url, { video: true, steps, outcome: "It is saved --> `<b>` & listed." });
const ran = await manual.json(["run"], WITH_PASSWORD);
const built = await manual.json(["build", "--to", "video,gif,site"]);
const read = (extension: string) => readFileSync(manual.path(`output/en/videos/add.${extension}`));
const [mp4, gif] = [read("mp4"), read("gif")];
const browser = await launchBrowser();
afterAll(() => Promise.all([browser.close(), manual.remove(), app.close()]));

test("the file is H.264 in its Baseline profile, which is always yuv420p", async () => {
  expect([...ran.problems, ...built.problems]).toEqual([]);
  const track = await new Input({
    source: new BufferSource(mp4),
    formats: ALL_FORMATS,
  }).getPrimaryVideoTrack();
  expect(await track.getDecoderConfig()).toMatchObject({
    codec: expect.stringMatching(/^avc1\.42/),
    codedWidth: 1280,
    colorSpace: { fullRange: false },
  });
  expect((await track.computePacketStats()).averagePacketRate).toBeCloseTo(25);
  // A player can start before the whole file has come.
  expect(mp4.indexOf("moov")).toBeLessThan(mp4.indexOf("mdat"));
});

test("a browser plays it: each caption lasts long enough, over the ringed control, and text is typed", async () => {
  await using host = await serve({
    "/": `<video><track default src="add.vtt"></video>`,
    "/add.vtt": (_request, response) =>
      response.writeHead(200, { "content-type": "text/vtt" }).end(read("vtt")),
  });
  await using tab = await browser.newPage();
  await tab.goto(host.url);
  const { cues, duration } = await tab.evaluate(async (bytes) => {
    const [video, track] = [document.querySelector("video"), document.querySelector("track")];
    video.src = URL.createObjectURL(new Blob([Uint8Array.fromBase64(bytes)]));
    while (video.readyState < 2 || track.readyState < 2)
      await new Promise((resolve) => setTimeout(resolve, 20));
    const cues = [...track.track.cues].map((cue) => ({
      text: cue.getCueAsHTML().textContent,
      start: cue.startTime,
      end: cue.endTime,
    }));
    return { cues, duration: video.duration };
  }, mp4.toString("base64"));
  expect(cues.map(({ text }) => text)).toEqual([
    "Click Add product.",
    "In Name, enter <img src=x.",
    expect.stringContaining("Password"),
    "Click Save.",
    "It is saved --> <b> & listed.",
  ]);
  for (const { text, start, end } of cues)
    expect(end - start).toBeGreaterThanOrEqual(Math.max(2, text.length / 17));
  expect(cues.at(-1).end).toBeCloseTo(duration, 1);

  const frameAt = async (seconds: number) => {
    const png = await tab.evaluate(async (time) => {
      const video = document.querySelector("video");
      video.currentTime = time;
      await new Promise((resolve) => video.addEventListener("seeked", resolve, { once: true }));
      const canvas = Object.assign(document.createElement("canvas"), {
        width: video.videoWidth,
        height: 790,
      });
      canvas.getContext("2d").drawImage(video, 0, 0);
      return canvas.toDataURL().split(",")[1];
    }, seconds);
    return Buffer.from(png, "base64");
  };
  // The button is in the window's bottom right corner.
  const button = await ringIn(await frameAt(cues[0].start + 0.9));
  expect([button.x > 800, button.y > 500, button.width < 250]).toEqual([true, true, true]);

  const field = await ringIn(await frameAt(cues[1].end - 0.1 - 0.56));
  const inkAt = async (seconds: number) => {
    const inside = {
      left: field.x + 16,
      top: field.y + 16,
      width: Math.round(field.width * 0.6),
      height: field.height - 32,
    };
    const pixels = await sharp(await frameAt(seconds))
      .extract(inside)
      .greyscale()
      .raw()
      .toBuffer();
    return pixels.filter((value) => value < 100).length;
  };
  const ink = [];
  for (const left of [1.4, 0.95, 0.3]) ink.push(await inkAt(cues[1].end - left));
  expect([ink[0] === 0, ink[1] > 0, ink[2] > ink[1]]).toEqual([true, true, true]);
});

test("the site plays its own copy", async () => {
  await using tab = await browser.newPage();
  await tab.goto(pathToFileURL(manual.path("output/site/en/add.html")).href);
  await tab.getByText("Watch the video").click();
  const source = await tab.locator("video").evaluate(async (video) => {
    await video.play();
    return video.currentSrc;
  });
  expect(source).toMatch(/\/site\/en\/videos\/add\.mp4$/);
});

test("the GIF is an endless loop", async () => {
  const { pages, loop, width } = await sharp(gif, { animated: true }).metadata();
  expect({ moves: pages > 30, loop, width }).toEqual({ moves: true, loop: 0, width: 800 });
});

test("other secrets give the same video, and an unchanged one is not built again", async () => {
  Object.assign(app.state, { licence: "Mm00-Ww88-Ii11", code: "Ll11-Oo00-Kk77" });
  await manual.json(["run"], { env: { SHOP_PASSWORD: "WWWWWWW-iiiiiii" } });
  const again = await manual.start(["build", "--to", "video,gif"]);
  expect([again.exitCode, again.stdout + again.stderr]).toEqual([0, expect.not.stringContaining("Building")]);
  // "Building" is left out only when every frame has the bytes that it had.
  expect([read("mp4").equals(mp4), read("gif").equals(gif)]).toEqual([true, true]);
});

test("a browser without an H.264 encoder fails with the remedy", async () => {
  const project = { root: manual.root, manual: { title: "Test" } };
  const png = await sharp({ create: { width: 200, height: 100, channels: 3, background: "#fff" } })
    .png()
    .toBuffer();
  const frames = [{ png, width: 200, height: 100 }];
  const story = {
    project,
    edition: { locale: "en" },
    id: "add",
    title: "Add",
    accent: "#d92d20",
    steps: [],
    outcome: [{ text: "Done." }],
    frames,
  };
  const without = {
    version: () => browser.version(),
    async newPage(options) {
      const page = await browser.newPage(options);
      await page.addInitScript(() => {
        VideoEncoder.isConfigSupported = async () => ({ supported: false });
      });
      return page;
    },
  };
  await expect(writeVideo(story, without)).rejects.toMatchObject({
    problems: [
      { code: "VIDEO_UNSUPPORTED", next: [expect.stringContaining("install chromium"), expect.anything()] },
    ],
  });
});

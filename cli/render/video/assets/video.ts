// Runs in the page that draws a video.
import {
  BufferTarget,
  canEncodeVideo,
  Mp4OutputFormat,
  Output,
  Quality,
  VideoSample,
  VideoSampleSource,
} from "mediabunny";
import { type Film, isStill } from "../scene.js";
import { layOutCaptions } from "./captions.js";
import { Painter } from "./painter.js";
import { BT709, toI420 } from "./yuv.js";

/** Constrained Baseline at level 4, which every player and phone decodes. */
const H264 = { quality: new Quality({ bitrate: 2_000_000 }), fullCodecString: "avc1.42e028" };

/** The MP4 file in base64, or nothing when this browser has no H.264 encoder. */
async function encode(film: Film, frameRate: number): Promise<string | undefined> {
  const painter = await Painter.create(film);
  const { width, height } = painter.canvas;
  // Graphics cards differ in the quality that they give, so theirs is only the second choice.
  const choices = (["prefer-software", "no-preference"] as const).map((hardwareAcceleration) => ({
    ...H264,
    hardwareAcceleration,
  }));
  const supported = await Promise.all(
    choices.map((choice) => canEncodeVideo("avc", { ...choice, width, height })),
  );
  const settings = choices[supported.indexOf(true)];
  if (!settings) return undefined;
  const target = new BufferTarget();
  const output = new Output({ format: new Mp4OutputFormat({ fastStart: "in-memory" }), target });
  const source = new VideoSampleSource({ codec: "avc", keyFrameInterval: 5, ...settings });
  output.addVideoTrack(source, { frameRate });
  await output.start();
  let written = 0;
  for (const scene of film.scenes) {
    const count = Math.round(scene.seconds * frameRate);
    let planes: Uint8Array | undefined;
    for (let frame = 0; frame < count; frame++) {
      if (!planes || !isStill(scene)) {
        await painter.draw(scene, (frame + 1) / count);
        planes = toI420(painter.pixels());
      }
      const timing = { timestamp: written++ / frameRate, duration: 1 / frameRate };
      const sample = new VideoSample(planes, {
        format: "I420",
        codedWidth: width,
        codedHeight: height,
        colorSpace: BT709,
        ...timing,
      });
      await source.add(sample);
      sample.close();
    }
  }
  await output.finalize();
  return toBase64(new Blob([target.buffer as ArrayBuffer]));
}

/** Each picture that differs from the one before, as a PNG in base64, with how long it shows. */
async function drawStills(
  film: Film,
  frameRate: number,
  mostWidth: number,
): Promise<{ png: string; seconds: number }[]> {
  const painter = await Painter.create(film, Math.min(1, mostWidth / film.stage.width));
  const stills = [];
  for (const scene of film.scenes) {
    const count = isStill(scene) ? 1 : Math.round(scene.seconds * frameRate);
    for (let frame = 0; frame < count; frame++) {
      await painter.draw(scene, (frame + 1) / count);
      stills.push({ png: painter.canvas.toDataURL().replace(/^.*,/, ""), seconds: scene.seconds / count });
    }
  }
  return stills;
}

function toBase64(blob: Blob): Promise<string> {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^.*,/, ""));
    reader.readAsDataURL(blob);
  });
}

const api = { layOutCaptions, encode, drawStills };

declare global {
  interface Window {
    manualwrightVideo: typeof api;
  }
}
window.manualwrightVideo = api;

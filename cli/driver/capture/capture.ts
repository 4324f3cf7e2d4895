import { setTimeout as sleep } from "node:timers/promises";
import type { FreezeResult } from "../../injected/capture/freeze.js";
import type { Masks } from "../../injected/redaction/masks.js";
import { publicAddresses } from "../../record/addresses.js";
import { boxFromEdges } from "../../record/boxes.js";
import type { Box } from "../../report/problem.js";
import type { Rule } from "../redaction/redactor.js";
import type { SessionState } from "../session/context.js";
import type { Match } from "../targets/locate.js";
import type { Metrics } from "../window/emulation.js";
import type { PageBridge } from "../window/page-bridge.js";

/** The compositor leaves tiles blank past its memory budget, so a taller window is captured in bands. */
const BAND_PIXELS = 24_000_000;

async function captureScreenshot(bridge: PageBridge, clip?: Box): Promise<Buffer> {
  const options = { format: "png", optimizeForSpeed: true, clip: clip && { ...clip, scale: 1 } } as const;
  const ask = (): Promise<{ data: string }> => bridge.cdp.send("Page.captureScreenshot", options);
  // Just after a load the browser may have no frame to give yet.
  const { data } = await ask().catch(() => sleep(100).then(ask));
  bridge.lastAnswerAt = performance.now();
  return Buffer.from(data, "base64");
}

/** The window as it is. Asking the browser for a part of it would resize the page. */
export async function capture(bridge: PageBridge, { width, height, scale }: Metrics): Promise<Buffer> {
  // Whole multiples of four CSS pixels are whole device pixels at every usual scale.
  const band = 4 * Math.floor(BAND_PIXELS / (width * scale ** 2) / 4);
  if (height <= band) return captureScreenshot(bridge);
  const { default: sharp } = await import("sharp");
  const { pageX, pageY } = (await bridge.cdp.send("Page.getLayoutMetrics")).cssVisualViewport;
  const bands = [];
  for (let top = 0; top < height; top += band) {
    const input = await captureScreenshot(bridge, {
      x: pageX,
      y: pageY + top,
      width,
      height: Math.min(band, height - top),
    });
    bands.push({ input, left: 0, top: Math.round(top * scale) });
  }
  const size = { width: Math.round(width * scale), height: Math.round(height * scale) };
  const sheet = sharp({ create: { ...size, channels: 3, background: "#fff" }, limitInputPixels: false });
  return sheet.composite(bands).png({ compressionLevel: 1 }).toBuffer();
}

/** Runs `work` while the page is frozen and its secrets are masked. */
export async function withMasks<Result>(
  { redactor, project, home }: SessionState,
  bridge: PageBridge,
  rules: Rule[],
  work: (found: Match[][], covered: number) => Promise<Result>,
  { revealed = [], midTask }: Partial<Pick<Masks, "revealed" | "midTask">> = {},
): Promise<FreezeResult & { result: Result }> {
  await redactor.learnSecrets(bridge, { picturing: true });
  const all = [...rules, ...redactor.inheritedRules(bridge)];
  const found = await redactor.locate(bridge, all);
  const { publicUrl } = project.manual.app;
  const addresses = publicUrl ? publicAddresses(home, publicUrl) : [];
  const unfreeze = (): Promise<FreezeResult[]> =>
    bridge.eachFrame((frame) => bridge.call(frame, "unfreezePage"));
  try {
    const counts = await bridge.eachFrame((frame) =>
      bridge.call(frame, "freezePage", {
        elements: redactor.masksFor(frame, all, found),
        revealed,
        addresses,
        midTask,
      }),
    );
    const result = await work(
      found,
      counts.reduce((sum, count) => sum + count, 0),
    );
    // A frame that was added or reloaded meanwhile was never masked, and returns `masked: false`.
    const held = await unfreeze();
    return {
      result,
      changed: held.some(({ changed }) => changed),
      masked: held.every(({ masked }) => masked),
    };
  } catch (thrown) {
    await unfreeze();
    throw thrown;
  }
}

/** The first pixel in which two captures differ within `crop`. */
export async function firstDifference(
  a: Buffer,
  b: Buffer,
  crop: Box,
  scale: number,
): Promise<Box | undefined> {
  if (a.equals(b)) return undefined;
  const { default: sharp } = await import("sharp");
  const decode = (png: Buffer) =>
    sharp(png, { limitInputPixels: false }).ensureAlpha().raw().toBuffer({ resolveWithObject: true });
  const [first, second] = await Promise.all([decode(a), decode(b)]);
  const { width, height } = first.info;
  const edge = (css: number, most: number): number => Math.min(most, Math.round(css * scale));
  for (let y = edge(crop.y, height); y < edge(crop.y + crop.height, height); y++) {
    for (let x = edge(crop.x, width); x < edge(crop.x + crop.width, width); x++) {
      const at = (y * width + x) * 4;
      if (first.data.readUInt32LE(at) !== second.data.readUInt32LE(at))
        return boxFromEdges(x / scale, y / scale, (x + 1) / scale, (y + 1) / scale);
    }
  }
  return undefined;
}

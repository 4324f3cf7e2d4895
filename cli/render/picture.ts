import sharp from "sharp";
import type { Project } from "../manifest/project.js";
import type { StepOf } from "../manifest/schema/step.js";
import type { Shot, StepFrame } from "../record/record.js";
import type { Box } from "../report/problem.js";
import { accentColour } from "./colour.js";
import { badgeText } from "./marks/badges.js";
import { drawOverlays, drawRings } from "./marks/drawing.js";
import { type Size, snapToPixels } from "./marks/geometry.js";
import { layOut } from "./marks/layout.js";

export interface Drawn extends Size {
  png: Uint8Array;
}

// No picture is read twice, so libvips's cache would only hold on to memory.
sharp.cache(false);

/** A shot as it is published: cropped, with a ring and a badge for each annotation. */
export async function drawShot(project: Project, step: StepOf<"screenshot">, shot: Shot): Promise<Drawn> {
  const { png, scale } = shot;
  if (!png) throw new Error(`The Record of ${shot.name} was read without its pictures.`);
  const capture = readPngSize(png);
  const { x: left, y: top, ...size } = snapToPixels(scaled(shot.crop, scale), capture);
  const whole = size.width === capture.width && size.height === capture.height;
  if (whole && shot.marks.length === 0) return { png, ...size };

  const image = sharp(png, { limitInputPixels: false, ignoreIcc: true }).extract({ left, top, ...size });
  if (shot.marks.length > 0) {
    const inPicture = (box: Box) => ({
      ...scaled(box, scale),
      x: box.x * scale - left,
      y: box.y * scale - top,
    });
    const marks = shot.marks.map(({ box }, i) => ({
      box: inPicture(box),
      arrow: step.annotate?.[i]?.arrow ?? false,
    }));
    const layout = layOut({ ...size, scale, marks, occupied: shot.occupied.map(inPicture) });
    const badges = marks.map((_, index) => badgeText(project.manual, index));
    image.composite(drawOverlays(layout, size, accentColour(project.manual), badges));
  }
  return { png: await image.removeAlpha().png({ compressionLevel: 3 }).toBuffer(), ...size };
}

export function framePng({ png }: StepFrame): Uint8Array {
  if (!png) throw new Error("A Record with frames was read without its pictures.");
  return png;
}

/** A frame with a ring around its control, cropped. */
export async function drawFrame(project: Project, frame: StepFrame): Promise<Drawn> {
  const { scale, crop, box, goal } = frame;
  const png = framePng(frame);
  const { x: left, y: top, ...size } = snapToPixels(scaled(crop, scale), readPngSize(png));
  const image = sharp(png, { limitInputPixels: false, ignoreIcc: true }).extract({ left, top, ...size });
  if (box) {
    const marks = [box, ...(goal ? [goal] : [])].map((each) => ({
      box: { ...scaled(each, scale), x: each.x * scale - left, y: each.y * scale - top },
      arrow: false,
    }));
    const layout = layOut({ ...size, scale, marks, occupied: [] });
    image.composite([drawRings(layout, size, accentColour(project.manual))]);
  }
  return { png: await image.removeAlpha().png({ compressionLevel: 3 }).toBuffer(), ...size };
}

function scaled({ x, y, width, height }: Box, scale: number): Box {
  return { x: x * scale, y: y * scale, width: width * scale, height: height * scale };
}

/** Read from the header, which spares a trip through sharp's threads for every shot. */
function readPngSize(png: Uint8Array): Size {
  const header = new DataView(png.buffer, png.byteOffset);
  return { width: header.getUint32(16), height: header.getUint32(20) };
}

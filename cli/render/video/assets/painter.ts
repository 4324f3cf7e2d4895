import { type Point, padBox, roundBox } from "../../../record/boxes.js";
import type { Box } from "../../../report/problem.js";
import type { Film, Scene, Size } from "../scene.js";
import { captionPlaces } from "./captions.js";
import { findLetters, type Letters } from "./letters.js";

const BACKDROP = "#1d2433";
const ARROW = new Path2D("M0 0V25L6 19.6L10.2 29L14.8 27L10.7 18H18.6Z");
/** A field's border and focus ring lie within this many CSS pixels of its edge. */
const FIELD_EDGE = 4;
const SCREENS_KEPT = 4;

/** A screen's picture, with its pixels to a CSS pixel. */
interface Screen extends Size {
  bitmap: ImageBitmap;
  scale: number;
}

async function loadBitmap(path: string, options?: ImageBitmapOptions): Promise<ImageBitmap> {
  return createImageBitmap(await (await fetch(path)).blob(), options);
}

function between<Value extends object>([from, to]: [Value, Value], progress: number): Value {
  const eased = progress * progress * (3 - 2 * progress);
  const parts = Object.entries(from).map(([key, start]) => [
    key,
    start + (Number(Reflect.get(to, key)) - start) * eased,
  ]);
  return Object.fromEntries(parts);
}

function scaled({ x, y, width, height }: Box, scale: number): Box {
  return { x: x * scale, y: y * scale, width: width * scale, height: height * scale };
}

/** Draws any moment of a film. */
export class Painter {
  readonly canvas = document.createElement("canvas");
  private readonly pen: CanvasRenderingContext2D;
  private readonly places = captionPlaces();
  private readonly screens = new Map<number, Screen>();
  private readonly letters = new Map<Scene, Letters>();

  private constructor(
    private readonly film: Film,
    private readonly captions: ImageBitmap,
    /** Pixels of the canvas to one of the film. */
    private readonly size: number,
  ) {
    this.canvas.width = Math.round(film.stage.width * size);
    this.canvas.height = Math.round((this.places[0]?.height ?? 0) * size);
    this.pen = this.canvas.getContext("2d", {
      alpha: false,
      willReadFrequently: true,
    }) as CanvasRenderingContext2D;
  }

  static async create(film: Film, size = 1): Promise<Painter> {
    return new Painter(film, await loadBitmap("captions"), size);
  }

  /** `progress` runs from 0 to 1 through the scene. */
  async draw(scene: Scene, progress: number): Promise<void> {
    const { pen, size, canvas } = this;
    const { stage } = this.film;
    pen.resetTransform();
    pen.fillStyle = BACKDROP;
    pen.fillRect(0, 0, canvas.width, canvas.height);
    if (scene.screen !== undefined) await this.drawStage(scene, scene.screen, progress);
    const { top = 0, height = 0 } = this.places[scene.caption] ?? {};
    const y = scene.caption === 0 ? 0 : Math.round(stage.height * size);
    pen.resetTransform();
    pen.drawImage(this.captions, 0, top, stage.width, height, 0, y, canvas.width, canvas.height - y);
  }

  pixels(): ImageData {
    return this.pen.getImageData(0, 0, this.canvas.width, this.canvas.height);
  }

  private async drawStage(scene: Scene, number: number, progress: number): Promise<void> {
    const { pen } = this;
    const view = between(scene.view, progress);
    const scale = this.canvas.width / view.width;
    pen.setTransform(scale, 0, 0, scale, -Math.round(view.x * scale), -Math.round(view.y * scale));
    const layers = scene.fadesFrom === undefined ? [number] : [scene.fadesFrom, number];
    for (const [index, layer] of layers.entries()) {
      const { bitmap, width, height } = await this.screen(layer);
      pen.globalAlpha = index === 0 ? 1 : progress;
      pen.drawImage(bitmap, 0, 0, width, height);
    }
    pen.globalAlpha = 1;
    await this.drawTyping(scene, number, progress);
    // Marks keep their size, however close the view is.
    const unit = this.size / scale;
    for (const ring of scene.rings ?? []) this.drawRing(ring, unit);
    if (scene.pointer)
      this.drawPointer(between(scene.pointer, progress), unit, scene.click ? progress : undefined);
  }

  private async drawTyping(scene: Scene, number: number, progress: number): Promise<void> {
    if (!scene.typing) return;
    const { pen } = this;
    const { box, backwards } = scene.typing;
    const [empty, filled] = [await this.screen(number), await this.screen(scene.typing.filled)];
    const outer = padBox(box, FIELD_EDGE);
    const from = scaled(outer, filled.scale);
    pen.drawImage(
      filled.bitmap,
      from.x,
      from.y,
      from.width,
      from.height,
      outer.x,
      outer.y,
      outer.width,
      outer.height,
    );
    const inner = roundBox(scaled(padBox(box, -FIELD_EDGE), filled.scale));
    if (inner.width < 1 || inner.height < 1) return;
    const before = (): ImageData | undefined => (empty === filled ? undefined : readPixels(empty, inner));
    const letters = this.letters.get(scene) ?? findLetters(before(), readPixels(filled, inner), backwards);
    this.letters.set(scene, letters);
    pen.fillStyle = letters.background;
    for (const letter of letters.boxes.slice(Math.floor(progress * letters.boxes.length))) {
      const { x, y, width, height } = scaled(
        { ...letter, x: inner.x + letter.x, y: inner.y + letter.y },
        1 / filled.scale,
      );
      pen.fillRect(x, y, width, height);
    }
  }

  private drawRing(box: Box, unit: number): void {
    const { pen } = this;
    const { x, y, width, height } = padBox(box, 5 * unit);
    pen.beginPath();
    pen.roundRect(x, y, width, height, 7 * unit);
    for (const [colour, line] of [
      ["#fff", 6],
      [this.film.accent, 3.5],
    ] as const) {
      pen.strokeStyle = colour;
      pen.lineWidth = line * unit;
      pen.stroke();
    }
  }

  /** `click` is how far its mark has spread. */
  private drawPointer({ x, y }: Point, unit: number, click?: number): void {
    const { pen, film } = this;
    const circle = (radius: number): Path2D => {
      const path = new Path2D();
      path.arc(0, 0, radius, 0, 2 * Math.PI);
      return path;
    };
    pen.translate(x, y);
    pen.scale(unit, unit);
    if (click !== undefined) {
      pen.globalAlpha = 0.6 * (1 - click);
      pen.fillStyle = film.accent;
      pen.fill(circle(12 + 36 * click));
    }
    const shape = film.touch ? circle(16) : ARROW;
    pen.globalAlpha = film.touch ? 0.55 : 1;
    Object.assign(pen, { fillStyle: "#111", strokeStyle: "#fff", lineWidth: 3.5, lineJoin: "round" });
    pen.stroke(shape);
    pen.fill(shape);
    pen.globalAlpha = 1;
  }

  /** Resized once, with care, to the size that the closest view needs. Drawing it is then cheap. */
  private async screen(number: number): Promise<Screen> {
    const kept = this.screens.get(number);
    if (kept) return kept;
    const { stage, zoom, screens } = this.film;
    const { width, height } = screens[number] as Size;
    const scale = Math.min(stage.width / width, stage.height / height) * zoom * this.size;
    const [resizeWidth, resizeHeight] = [Math.round(width * scale), Math.round(height * scale)];
    const bitmap = await loadBitmap(`screen/${number}`, { resizeWidth, resizeHeight, resizeQuality: "high" });
    const screen = { bitmap, scale: resizeWidth / width, width, height };
    for (const old of [...this.screens.keys()].slice(0, -SCREENS_KEPT)) this.screens.delete(old);
    this.screens.set(number, screen);
    return screen;
  }
}

function readPixels({ bitmap }: Screen, { x, y, width, height }: Box): ImageData {
  const pen = new OffscreenCanvas(width, height).getContext("2d") as OffscreenCanvasRenderingContext2D;
  pen.drawImage(bitmap, -x, -y);
  return pen.getImageData(0, 0, width, height);
}

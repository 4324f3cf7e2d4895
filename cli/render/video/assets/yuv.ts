/** Limited range, which is what players expect. From a canvas, the browser's encoder would write full range. */
export const BT709 = { primaries: "bt709", transfer: "bt709", matrix: "bt709", fullRange: false } as const;

/** The planes Y, U and V of a picture with even sides. The weights are those of BT.709, in 256ths. */
export function toI420({ data, width, height }: ImageData): Uint8Array {
  const size = width * height;
  const planes = new Uint8Array(size * 1.5);
  const pixels = new Uint32Array(data.buffer);
  for (let at = 0; at < size; at++) {
    const pixel = pixels[at] as number;
    planes[at] = (47 * (pixel & 255) + 157 * ((pixel >> 8) & 255) + 16 * ((pixel >> 16) & 255) + 4224) >> 8;
  }
  let chroma = size;
  for (let y = 0; y < height; y += 2) {
    for (let at = y * width; at < (y + 1) * width; at += 2) {
      const a = pixels[at] as number;
      const b = pixels[at + 1] as number;
      const c = pixels[at + width] as number;
      const d = pixels[at + width + 1] as number;
      const redAndBlue = (a & 0xff00ff) + (b & 0xff00ff) + (c & 0xff00ff) + (d & 0xff00ff);
      const red = redAndBlue & 0xffff;
      const blue = redAndBlue >> 16;
      const green = ((a & 0xff00) + (b & 0xff00) + (c & 0xff00) + (d & 0xff00)) >> 8;
      planes[chroma] = 128 + ((-26 * red - 86 * green + 112 * blue + 512) >> 10);
      planes[chroma + size / 4] = 128 + ((112 * red - 102 * green - 10 * blue + 512) >> 10);
      chroma++;
    }
  }
  return planes;
}

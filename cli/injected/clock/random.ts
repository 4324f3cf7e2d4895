import { afterCall, replace } from "../dom/patch.js";

/** Marsaglia's xorshift128, started from an FNV-1a hash of the seed. */
function generator(seed: string): () => number {
  const hash = (lane: number): number =>
    [...`${lane}${seed}${lane}`].reduce(
      (sum, letter) => Math.imul(sum ^ letter.charCodeAt(0), 16777619),
      2166136261,
    );
  let [x, y, z, w] = [hash(1), hash(2), hash(3), hash(4) | 1];
  const next = (): number => {
    const t = x ^ (x << 11);
    [x, y, z, w] = [y, z, w, w ^ (w >>> 19) ^ t ^ (t >>> 8)];
    return w >>> 0;
  };
  for (let warmUp = 0; warmUp < 32; warmUp++) next();
  return next;
}

export function installRandom(seed: string): void {
  const next = generator(seed);
  replace(Math, "random", () => next() / 2 ** 32);
  afterCall(crypto, "getRandomValues", (array: ArrayBufferView) => {
    const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
    bytes.set(bytes.map(() => next() >>> 24));
  });
  if (!isSecureContext) return;
  replace(crypto, "randomUUID", () =>
    "xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx".replace(/[xy]/g, (place) =>
      (place === "x" ? next() >>> 28 : 8 + (next() >>> 30)).toString(16),
    ),
  );
}

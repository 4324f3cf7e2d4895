import { isMap } from "../hash.js";

/** The keys that format version 1 of locks and Records spells differently from the code. */
const STORED: Record<string, string> = { snapshots: "sightings", indicators: "signs" };
const LOADED = Object.fromEntries(Object.entries(STORED).map(([loaded, stored]) => [stored, loaded]));

export function withStoredKeys<Holder extends { steps: object[] }>(holder: Holder): Holder {
  return { ...holder, steps: holder.steps.map((step) => renameKeys(step, STORED)) };
}

export function withLoadedKeys<Holder extends { steps: object[] }>(holder: Holder): Holder {
  return { ...holder, steps: holder.steps.map((step) => renameKeys(step, LOADED)) };
}

/** In a step and its `shot`, keeping the order of the keys. */
function renameKeys(value: object, names: Record<string, string>): object {
  return Object.fromEntries(
    Object.entries(value).map(([key, part]) => [
      names[key] ?? key,
      key === "shot" && isMap(part) ? renameKeys(part, names) : part,
    ]),
  );
}

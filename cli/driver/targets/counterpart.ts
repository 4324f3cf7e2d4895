import type { WordSource } from "../../injected/targets/counterpart.js";
import type { SessionState } from "../session/context.js";
import { defaultTimeout } from "../window/injected-script.js";
import { type ElementRef, ignorePageGone, type PageBridge } from "../window/page-bridge.js";

/** `frame` counts the window's frames from 0. */
export type FramedSource = WordSource & { frame: number };

/** Where the words come from by which a step names this element. It still holds secrets. */
export async function findWordSource(
  bridge: PageBridge,
  { frame, id }: ElementRef,
  key: string,
  words: string,
): Promise<FramedSource | undefined> {
  const source = await bridge.call(frame, "findWordSource", id, key, words).catch(ignorePageGone);
  return source && { ...source, frame: bridge.frames().indexOf(frame) };
}

/** Waits for the same element in a session in another language, and reads its words. */
export function readCounterpart(
  { time, pages, project }: SessionState,
  { frame: index, ...source }: FramedSource,
): Promise<string | undefined> {
  const read = async (): Promise<string | undefined> => {
    const frame = pages.current.frames()[index];
    return frame && pages.current.call(frame, "readCounterpart", source);
  };
  time.startTimeout(defaultTimeout(project));
  return time.until(read, Boolean).catch(ignorePageGone);
}

import { joinRuns } from "../media/text.js";
import type { Caption } from "./timeline.js";

const ESCAPES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };

/** A cue for each step, and one for the outcome. The title is no caption. */
export function writeVtt(captions: Caption[]): string {
  const cues = captions.slice(1).map(({ text, start, end }) => {
    // An empty line would end the cue.
    const lines = joinRuns(text)
      .replace(/[&<>]/g, (sign) => ESCAPES[sign] ?? sign)
      .split(/[\r\n]/)
      .filter((line) => line.trim());
    return `${timestamp(start)} --> ${timestamp(end)}\n${lines.join("\n")}\n`;
  });
  return ["WEBVTT\n", ...cues].join("\n");
}

function timestamp(seconds: number): string {
  return new Date(Math.round(seconds * 1000)).toISOString().slice(11, 23);
}

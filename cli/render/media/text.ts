// This file also runs in the tour's player, so it imports nothing.

/** A run of a sentence. Its text is literal, and may hold line breaks. */
export interface TextRun {
  text: string;
  style?: "strong" | "em" | "code";
}

export interface Note {
  kind: "note" | "tip" | "warning";
  title: string;
  text: TextRun[];
}

export function joinRuns(runs: TextRun[]): string {
  return runs.map(({ text }) => text).join("");
}

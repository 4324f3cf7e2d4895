import type { StepRecord } from "../../record/record.js";

/** Whether a legend says no more than the picture: the control's label, alone or with a value that a step entered. */
export function repeatsLabel(legend: string, label: string, steps: StepRecord[]): boolean {
  const shown = ["", ...steps.flatMap(({ value }) => value ?? [])].map((value) => letters(label + value));
  return shown.includes(letters(legend));
}

function letters(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\p{M}\p{N}]/gu, "");
}

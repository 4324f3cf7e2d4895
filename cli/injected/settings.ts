import type { Finder } from "../secrets/pattern.js";

/** What the runner tells a document before its first script. */
export interface PageSettings {
  testIdAttribute: string;
  timeout: number;
  /** Where page time starts; absent when time is real. */
  start?: number;
  /** Absent when randomness is real. */
  seed?: string;
}

export const settings = {
  testIdAttribute: "data-testid",
  stepped: false,
  finders: [] as Finder[],
  withoutSecrets(text: string): string {
    return this.finders.reduce(
      (rest, finder) => rest.replace(new RegExp(...finder), (found) => found && "[redacted]"),
      text,
    );
  },
};

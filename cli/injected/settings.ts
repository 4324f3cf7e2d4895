import { findCredentials } from "../secrets/credentials.js";
import { createSecretFinder, type KnownSecret } from "../secrets/finder.js";
import { mergeSpans, REDACTED, replaceSpans } from "../secrets/spans.js";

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
  secrets: [] as KnownSecret[],
  /** Finds the secrets that the runner has told this document of, and those that it holds itself. */
  findSecrets: createSecretFinder([]),
  withoutSecrets(text: string): string {
    return replaceSpans(
      text,
      mergeSpans([...this.findSecrets(text), ...findCredentials(text)]),
      () => REDACTED,
    );
  },
};
